/* What the library's files share. It holds no OpenCL logic: that is all in the server. See src/wire.ts for the
 * protocol. */
#ifndef TEXELCL_DRIVER_H
#define TEXELCL_DRIVER_H

#include <CL/cl_icd.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "wire.h"

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The loader finds the functions for an object through the pointer that it starts with. */
struct dispatchable {
  const cl_icd_dispatch *dispatch;
};

/* Memory that the server will want to read. It may be null. */
struct input {
  const void *bytes;
  size_t length;
};

struct call {
  int number;
  const double *args;
  size_t arg_count;
  const struct input *inputs;
  size_t input_count;
};

struct result {
  cl_int status;
  void *value;
};

struct connection {
  unsigned char *memory;
  int exchange, service, callbacks;
  pid_t server;
  /* Of the calls that wait to go with the next. */
  size_t request_bytes;
  /* See `await_semaphore`. */
  unsigned spins_to_skip, next_skip;
  atomic_bool is_lost;
  atomic_bool waiter_is_taken[COUNT_WAITERS];
};

struct platform_answer {
  cl_platform_info name;
  const char *bytes;
  size_t length;
};

static inline double number_of(const void *pointer) { return (double)(uintptr_t)pointer; }
static inline void *pointer_of(double number) { return (void *)(uintptr_t)number; }

static inline double *fields_of(const struct connection *connection) {
  return (double *)(connection->memory + AT_FIELDS);
}

static inline sem_t *semaphore_at(const struct connection *connection, size_t offset) {
  return (sem_t *)(connection->memory + offset);
}

/* stubs.c, which is generated */
extern const cl_icd_dispatch dispatch_table;
extern const struct platform_answer platform_answers[];
extern const size_t platform_answer_count;
cl_int CL_API_CALL forward_clGetDeviceIDs(cl_platform_id, cl_device_type, cl_uint, cl_device_id *, cl_uint *);
cl_int CL_API_CALL forward_clSetKernelArg(cl_kernel, cl_uint, size_t, const void *);

/* platform.c: the calls that must not start the server */
extern struct dispatchable the_platform, the_device;
cl_int CL_API_CALL local_clGetPlatformIDs(cl_uint, cl_platform_id *, cl_uint *);
cl_int CL_API_CALL local_clGetPlatformInfo(cl_platform_id, cl_platform_info, size_t, void *, size_t *);
cl_int CL_API_CALL local_clGetDeviceIDs(cl_platform_id, cl_device_type, cl_uint, cl_device_id *, cl_uint *);
void *CL_API_CALL local_clGetExtensionFunctionAddress(const char *);
void *CL_API_CALL local_clGetExtensionFunctionAddressForPlatform(cl_platform_id, const char *);

/* arguments.c */
cl_int CL_API_CALL local_clSetKernelArg(cl_kernel, cl_uint, size_t, const void *);

/* calls.c */
struct result make_call(const struct call *call);
/* Adds a call to those that go with the next, if `cannot_fail` says so. Both happen under the lock. */
bool defer_call(const struct call *call, bool (*cannot_fail)(const struct connection *, const struct call *));
struct input string_input(const char *text);
/* Says why, once, and wakes every call that waits. */
void lose_connection(struct connection *connection, const char *reason);
/* Orders what this thread has done before what any thread does after its own next call of this. */
void order_threads(void);

/* errands.c: the bodies of the library's two threads, each given the connection */
void *run_service(void *connection);
void *run_callbacks(void *connection);

/* system-linux.c */
struct settings {
  /* As TEXELCL_DEVICE, with what was recorded for `auto` put in its place. */
  const char *device;
  /* 0 where only the server can tell. */
  cl_device_type type;
  const char *node;
  const char *server;
};
const struct settings *read_settings(void);
bool is_inside_server(void);
/* Starts the server and the two threads. On failure, the connection is lost. */
void open_connection(struct connection *connection);
/* For the new process after `fork`. It leaves the parent's connection as it is. */
void forget_connection(struct connection *connection);
void describe_end_of_server(const struct connection *connection, char *text, size_t room);
bool send_all(int socket, const void *bytes, size_t length);
bool receive_all(int socket, void *bytes, size_t length);
bool spin_on_semaphore(sem_t *semaphore, long spin_nanoseconds);
void sleep_on_semaphore(sem_t *semaphore);

#endif
