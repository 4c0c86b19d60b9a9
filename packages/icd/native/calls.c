/* Carries calls to the server. One thread at a time talks to it, and a call that blocks waits outside that lock. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver.h"

enum { SPIN_NANOSECONDS = 100000, MOST_SKIPPED_SPINS = 63, MAPPING_ALIGNMENT = 128 };

static const struct result LOST = {CL_OUT_OF_RESOURCES, NULL};
static const struct result NO_ROOM = {CL_OUT_OF_HOST_MEMORY, NULL};

/* Neither is ever destroyed: calls still arrive from the program's destructors at exit. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct connection *current;

/* The server orders our threads by its messages, which neither the compiler nor a sanitizer can see. */
void order_threads(void) {
  static atomic_uint count;
  atomic_fetch_add_explicit(&count, 1, memory_order_acq_rel);
}

/* The new process has none of our threads, and the lock may have been held. Its first call starts a server of its own.
 */
static void after_fork(void) {
  lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  if (current) forget_connection(current);
  current = NULL;
}

static struct connection *connect_once(void) {
  static bool watches_forks;
  if (current) return current;
  if (!watches_forks) watches_forks = pthread_atfork(NULL, NULL, after_fork) == 0;
  current = calloc(1, sizeof *current);
  if (current) open_connection(current);
  return current;
}

static size_t waiter_offset(size_t waiter) { return AT_WAITERS + waiter * SIZE_WAITER; }

void lose_connection(struct connection *connection, const char *reason) {
  if (atomic_load(&connection->is_lost)) return;
  (void)fprintf(stderr, "texelcl: %s\n", reason);
  atomic_store(&connection->is_lost, true);
  if (!connection->memory) return;
  sem_post(semaphore_at(connection, AT_REPLIED));
  for (size_t waiter = 0; waiter < COUNT_WAITERS; waiter++) sem_post(semaphore_at(connection, waiter_offset(waiter)));
}

static size_t padded(size_t length) { return (length + sizeof(double) - 1) / sizeof(double) * sizeof(double); }

struct input string_input(const char *text) {
  return (struct input){text, text ? strnlen(text, SIZE_INPUT) + 1 : 0};
}

static void append_call(struct connection *connection, const struct call *call) {
  unsigned char *request = connection->memory + AT_REQUEST;
  double *next = (double *)(request + connection->request_bytes);
  *next++ = call->number;
  for (size_t index = 0; index < call->arg_count; index++) *next++ = call->args[index];
  double *input_count = next++;
  *input_count = 0;
  for (size_t index = 0; index < call->input_count; index++) {
    const struct input input = call->inputs[index];
    if (!input.bytes || input.length == 0 || input.length > SIZE_INPUT) continue;
    *input_count += 1;
    *next++ = number_of(input.bytes);
    *next++ = (double)input.length;
    memcpy(next, input.bytes, input.length);
    next += padded(input.length) / sizeof(double);
  }
  connection->request_bytes = (size_t)((unsigned char *)next - request);
}

bool defer_call(const struct call *call, bool (*cannot_fail)(const struct connection *, const struct call *)) {
  pthread_mutex_lock(&lock);
  /* Half of the request stays free, which is more than any one call takes. */
  const bool has_room = current && !atomic_load(&current->is_lost) && current->request_bytes < SIZE_REQUEST / 2;
  const bool is_deferred = has_room && cannot_fail(current, call);
  if (is_deferred) append_call(current, call);
  pthread_mutex_unlock(&lock);
  return is_deferred;
}

static void post_request(struct connection *connection, size_t waiter) {
  double *fields = fields_of(connection);
  fields[FIELD_REQUEST_BYTES] = (double)connection->request_bytes;
  fields[FIELD_WAITER] = (double)waiter;
  connection->request_bytes = 0;
  order_threads();
  atomic_fetch_add((atomic_int *)(connection->memory + AT_POSTED), 1);
  if (atomic_exchange((atomic_int *)(connection->memory + AT_ASLEEP), 0)) {
    send_all(connection->service, &(char){SIGNAL_BELL}, 1);
  }
}

/* Does what the server asks for in the middle of a call. */
static bool assist(const struct connection *connection, int reply) {
  const double *fields = fields_of(connection);
  void *address = pointer_of(fields[FIELD_ADDRESS]);
  const size_t length = (size_t)fields[FIELD_LENGTH];
  const int socket = connection->exchange;
  switch (reply) {
  case REPLY_SEND:
    return send_all(socket, address, length);
  case REPLY_SEND_STRING: {
    const size_t string_length = strlen(address);
    return send_all(socket, &(double){(double)string_length}, sizeof(double)) &&
           send_all(socket, address, string_length);
  }
  case REPLY_RECEIVE:
    return receive_all(socket, address, length) && send_all(socket, &(char){SIGNAL_DONE}, 1);
  case REPLY_ALLOCATE: {
    void *block = NULL;
    if (posix_memalign(&block, MAPPING_ALIGNMENT, length) != 0) block = NULL;
    order_threads();
    /* The server now owns the block, and frees it by an errand. */
    return send_all(socket, &(double){number_of(block)}, sizeof(double)); // NOLINT(clang-analyzer-unix.Malloc)
  }
  default:
    return false;
  }
}

static void copy_outputs(const struct connection *connection) {
  const unsigned char *next = connection->memory + AT_OUTPUTS;
  const unsigned char *end = next + (size_t)fields_of(connection)[FIELD_OUTPUT_BYTES];
  while (next < end) {
    const double *header = (const double *)next;
    const size_t length = (size_t)header[1];
    memcpy(pointer_of(header[0]), header + 2, length);
    next += 2 * sizeof(double) + padded(length);
  }
}

/*
 * Being woken takes longer than most calls do, so it spins first. On a busy machine the server may not be running, and
 * spinning only delays it: after each spin in vain, it sleeps at once for twice as many calls.
 */
static void await_semaphore(struct connection *connection) {
  sem_t *replied = semaphore_at(connection, AT_REPLIED);
  if (connection->spins_to_skip > 0) {
    connection->spins_to_skip--;
  } else if (spin_on_semaphore(replied, SPIN_NANOSECONDS)) {
    connection->next_skip = 0;
    return;
  } else {
    connection->spins_to_skip = connection->next_skip;
    if (connection->next_skip < MOST_SKIPPED_SPINS) connection->next_skip = 2 * connection->next_skip + 1;
  }
  sleep_on_semaphore(replied);
}

/* Gives REPLY_DONE or REPLY_LATER, or 0 if the connection is lost. */
static int await_reply(struct connection *connection) {
  for (;;) {
    await_semaphore(connection);
    if (atomic_load(&connection->is_lost)) return 0;
    order_threads();
    const int reply = (int)fields_of(connection)[FIELD_REPLY];
    if (reply == REPLY_DONE || reply == REPLY_LATER) return reply;
    if (!assist(connection, reply)) {
      lose_connection(connection, "a call was given memory that cannot be reached, or the driver's process has ended");
      return 0;
    }
  }
}

static struct result await_waiter(struct connection *connection, size_t waiter) {
  sleep_on_semaphore(semaphore_at(connection, waiter_offset(waiter)));
  if (atomic_load(&connection->is_lost)) return LOST;
  order_threads();
  const double *answer = (const double *)(connection->memory + waiter_offset(waiter) + SIZE_SEMAPHORE);
  const struct result result = {(cl_int)answer[0], pointer_of(answer[1])};
  atomic_store(&connection->waiter_is_taken[waiter], false);
  return result;
}

/* The lock is held. If the answer will come later, `waiter` is set to where. */
static struct result converse(struct connection *connection, const struct call *call, size_t *waiter) {
  if (atomic_load(&connection->is_lost)) return LOST;
  size_t free_waiter = 0;
  while (free_waiter < COUNT_WAITERS && atomic_load(&connection->waiter_is_taken[free_waiter])) free_waiter++;
  if (free_waiter == COUNT_WAITERS) return NO_ROOM;

  append_call(connection, call);
  post_request(connection, free_waiter);
  const int reply = await_reply(connection);
  if (!reply) return LOST;
  copy_outputs(connection);
  if (reply == REPLY_LATER) {
    atomic_store(&connection->waiter_is_taken[free_waiter], true);
    *waiter = free_waiter;
  }
  const double *fields = fields_of(connection);
  return (struct result){(cl_int)fields[FIELD_STATUS], pointer_of(fields[FIELD_VALUE])};
}

struct result make_call(const struct call *call) {
  /* A thread that was cancelled in here would keep the lock. */
  int cancel_state = 0;
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  pthread_mutex_lock(&lock);
  struct connection *connection = connect_once();
  size_t waiter = COUNT_WAITERS;
  struct result result = connection ? converse(connection, call, &waiter) : NO_ROOM;
  pthread_mutex_unlock(&lock);
  if (waiter < COUNT_WAITERS) result = await_waiter(connection, waiter);
  pthread_setcancelstate(cancel_state, &cancel_state);
  return result;
}
