/* All that depends on the system: finding Node, starting it, shared memory, sockets and threads. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "driver.h"

/* Our descriptors stay clear of the standard ones, which a program may close and reopen, and of the server's. */
enum { FIRST_DESCRIPTOR = 10, NANOSECONDS_PER_SECOND = 1000000000 };

_Static_assert(sizeof(sem_t) <= SIZE_SEMAPHORE, "a waiter starts with a semaphore");

static struct settings settings;

static const char *variable_or(const char *name, const char *otherwise) {
  const char *value = secure_getenv(name);
  return value && *value ? value : otherwise;
}

static void read_line(FILE *file, char *line, int room) {
  if (file && fgets(line, room, file)) line[strcspn(line, "\n")] = '\0';
}

/*
 * `texelcl driver install` links to the library from a folder of its own, and writes two lines beside the link: the
 * path of Node, and the type of the device that `auto` found. The server lies beside the library itself.
 */
static void load_settings(void) {
  static char node[PATH_MAX] = "node";
  static char server[PATH_MAX + sizeof SERVER_FILE];
  char auto_type[sizeof "gpu\n"] = "";
  char path[PATH_MAX + sizeof SETTINGS_FILE] = "";
  Dl_info library;
  if (dladdr(&settings, &library) && strrchr(library.dli_fname, '/') && realpath(library.dli_fname, path)) {
    (void)snprintf(server, sizeof server, "%.*s/" SERVER_FILE, (int)(strrchr(path, '/') - path), path);
    const int folder_length = (int)(strrchr(library.dli_fname, '/') - library.dli_fname);
    (void)snprintf(path, sizeof path, "%.*s/" SETTINGS_FILE, folder_length, library.dli_fname);
  }
  FILE *file = fopen(path, "re");
  read_line(file, node, sizeof node);
  read_line(file, auto_type, sizeof auto_type);
  if (file) (void)fclose(file);

  const char *device = variable_or("TEXELCL_DEVICE", "auto");
  const bool is_auto = strcasecmp(device, "auto") == 0;
  if (is_auto && strcmp(auto_type, "cpu") == 0) device = "cpu";
  if (strcasecmp(device, "cpu") == 0) settings.type = CL_DEVICE_TYPE_CPU;
  if (strcasecmp(device, "webgpu") == 0 || (is_auto && strcmp(auto_type, "gpu") == 0))
    settings.type = CL_DEVICE_TYPE_GPU;
  if (strcmp(variable_or("TEXELCL_AS_GPU", "0"), "1") == 0) settings.type = CL_DEVICE_TYPE_GPU;
  settings.device = strdup(device);
  settings.node = strdup(variable_or("TEXELCL_NODE", node));
  settings.server = server;
}

const struct settings *read_settings(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_settings);
  return &settings;
}

bool is_inside_server(void) { return getenv(INSIDE_SERVER_VARIABLE) != NULL; }

static int moved_up(int descriptor) {
  if (descriptor < 0) return -1;
  const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_DESCRIPTOR);
  close(descriptor);
  return moved;
}

static bool make_socket_pair(int *ours, int *theirs) {
  int pair[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0) return false;
  *ours = moved_up(pair[0]);
  *theirs = moved_up(pair[1]);
  return *ours >= 0 && *theirs >= 0;
}

/* The memory has no name, so nothing is left of it however the two processes end. */
static bool make_memory(struct connection *connection, int *descriptor) {
  *descriptor = moved_up(memfd_create("texelcl", MFD_CLOEXEC));
  if (*descriptor < 0 || ftruncate(*descriptor, AT_END) != 0) return false;
  void *memory = mmap(NULL, AT_END, PROT_READ | PROT_WRITE, MAP_SHARED, *descriptor, 0);
  if (memory == MAP_FAILED) return false;
  madvise(memory, AT_END, MADV_DONTDUMP);
  connection->memory = memory;
  sem_init(semaphore_at(connection, AT_REPLIED), true, 0);
  for (size_t waiter = 0; waiter < COUNT_WAITERS; waiter++) {
    sem_init(semaphore_at(connection, AT_WAITERS + waiter * SIZE_WAITER), true, 0);
  }
  double *fields = fields_of(connection);
  fields[FIELD_MEMORY] = number_of(memory);
  fields[FIELD_DISPATCH] = number_of(&dispatch_table);
  fields[FIELD_PLATFORM] = number_of(&the_platform);
  fields[FIELD_DEVICE] = number_of(&the_device);
  return true;
}

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

/* The program's, less what was meant for the program and would change Node. */
static char **server_environment(void) {
  size_t count = 0;
  while (environ && environ[count]) count++;
  char **kept = calloc(count + 2, sizeof *kept);
  if (!kept) return NULL;
  size_t next = 0;
  for (size_t index = 0; index < count; index++) {
    char *entry = environ[index];
    if (!starts_with(entry, "LD_PRELOAD=") && !starts_with(entry, "NODE_")) kept[next++] = entry;
  }
  kept[next] = INSIDE_SERVER_VARIABLE "=1";
  return kept;
}

/* `inherited` is indexed by the numbers that the descriptors will have. Gives 0, or an errno. */
static int spawn_server(struct connection *connection, const int *inherited) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const int last_silenced = variable_or("TEXELCL_DEBUG", NULL) ? STDOUT_FILENO : STDERR_FILENO;
  for (int number = 0; number <= last_silenced; number++) {
    posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0);
  }
  for (int number = DESCRIPTOR_MEMORY; number <= DESCRIPTOR_CALLBACKS; number++) {
    posix_spawn_file_actions_adddup2(&actions, inherited[number], number);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, DESCRIPTOR_CALLBACKS + 1);

  /* In a process group of its own it does not get the terminal's Ctrl-C, which the program may want to survive. */
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  char *const args[] = {(char *)settings.node, (char *)settings.server, (char *)settings.device, NULL};
  char **environment = server_environment();
  const bool has_all = environment && settings.node && settings.device;
  const int error =
      has_all ? posix_spawnp(&connection->server, settings.node, &actions, &attributes, args, environment) : ENOMEM;
  free(environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

/* The program's signals are never delivered to it. Gives 0, or an errno. */
static int start_thread(void *(*body)(void *), struct connection *connection) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  /* A fault in a callback or a copy must still reach the program's handler. */
  sigdelset(&all, SIGSEGV);
  sigdelset(&all, SIGBUS);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  const int error = pthread_create(&thread, NULL, body, connection);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (!error) pthread_detach(thread);
  return error;
}

void open_connection(struct connection *connection) {
  read_settings();
  connection->exchange = connection->service = connection->callbacks = -1;
  int inherited[DESCRIPTOR_CALLBACKS + 1] = {0};
  const bool is_made = make_memory(connection, &inherited[DESCRIPTOR_MEMORY]) &&
                       make_socket_pair(&connection->exchange, &inherited[DESCRIPTOR_EXCHANGE]) &&
                       make_socket_pair(&connection->service, &inherited[DESCRIPTOR_SERVICE]) &&
                       make_socket_pair(&connection->callbacks, &inherited[DESCRIPTOR_CALLBACKS]);
  int error = is_made ? spawn_server(connection, inherited) : errno;
  const bool lacks_node = is_made && error == ENOENT;
  for (int number = DESCRIPTOR_MEMORY; number <= DESCRIPTOR_CALLBACKS; number++) {
    if (inherited[number] >= FIRST_DESCRIPTOR) close(inherited[number]);
  }
  if (!error) error = start_thread(run_callbacks, connection);
  if (!error) error = start_thread(run_service, connection);
  if (!error) return;

  char reason[2 * PATH_MAX];
  if (lacks_node) {
    (void)snprintf(reason, sizeof reason, "the driver needs Node, and '%s' was not found; set TEXELCL_NODE to its path",
                   settings.node);
  } else {
    (void)snprintf(reason, sizeof reason, "the driver's process could not be started: %s", strerrordesc_np(error));
  }
  lose_connection(connection, reason);
}

/* The memory stays mapped, because the loader reads the first word of a handle that the parent made. */
void forget_connection(struct connection *connection) {
  int *const sockets[] = {&connection->exchange, &connection->service, &connection->callbacks};
  for (size_t index = 0; index < LENGTH_OF(sockets); index++) {
    if (*sockets[index] >= 0) close(*sockets[index]);
    *sockets[index] = -1;
  }
}

void describe_end_of_server(const struct connection *connection, char *text, size_t room) {
  /* It is still running if the program has closed our descriptors, and this tells it to end. */
  shutdown(connection->service, SHUT_RDWR);
  int status = 0;
  /* The program may have collected it first. */
  if (waitpid(connection->server, &status, 0) < 0) {
    (void)snprintf(text, room, "the driver's process has ended");
  } else if (WIFSIGNALED(status)) {
    (void)snprintf(text, room, "the driver's process was ended by signal %d", WTERMSIG(status));
  } else {
    (void)snprintf(text, room, "the driver's process ended with status %d; TEXELCL_DEBUG=1 shows why",
                   WEXITSTATUS(status));
  }
}

bool send_all(int socket, const void *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    const ssize_t count = send(socket, (const char *)bytes + done, length - done, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

bool receive_all(int socket, void *bytes, size_t length) {
  for (size_t done = 0; done < length;) {
    const ssize_t count = recv(socket, (char *)bytes + done, length - done, 0);
    if (count == 0 || (count < 0 && errno != EINTR)) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}

static long long nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (long long)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

bool spin_on_semaphore(sem_t *semaphore, long spin_nanoseconds) {
  const long long deadline = nanoseconds() + spin_nanoseconds;
  while (sem_trywait(semaphore) != 0) {
    if (nanoseconds() > deadline) return false;
  }
  return true;
}

void sleep_on_semaphore(sem_t *semaphore) {
  while (sem_wait(semaphore) != 0 && errno == EINTR) continue;
}
