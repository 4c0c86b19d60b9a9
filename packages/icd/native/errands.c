/*
 * What the server has the library do while the program is not in a call. One thread copies and prints. Another runs the
 * program's callbacks, with no lock held, so that a callback may make any call, even one that waits for a copy.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver.h"

enum { REASON_BYTES = 256 };

struct errand {
  double kind;
  double text_length;
  union {
    struct {
      double piece, address, row_bytes, rows, slices, row_pitch, slice_pitch;
    } copy;
    struct {
      double function, user_data, handle, status;
    } callback;
    double address;
  };
};

_Static_assert(sizeof(struct errand) == COUNT_ERRAND_NUMBERS * sizeof(double), "an errand is that many numbers");

static void copy_box(const struct connection *connection, const struct errand *errand) {
  unsigned char *packed = connection->memory + AT_PIECES + (size_t)errand->copy.piece * SIZE_PIECE;
  unsigned char *box = pointer_of(errand->copy.address);
  const size_t row_bytes = (size_t)errand->copy.row_bytes;
  for (size_t slice = 0; slice < (size_t)errand->copy.slices; slice++) {
    for (size_t row = 0; row < (size_t)errand->copy.rows; row++, packed += row_bytes) {
      unsigned char *line = box + slice * (size_t)errand->copy.slice_pitch + row * (size_t)errand->copy.row_pitch;
      if (errand->kind == ERRAND_GATHER) memcpy(packed, line, row_bytes);
      else memcpy(line, packed, row_bytes);
    }
  }
}

static void run_errand(struct connection *connection, const struct errand *errand, const char *text) {
  void *function = pointer_of(errand->callback.function);
  void *user_data = pointer_of(errand->callback.user_data);
  void *handle = pointer_of(errand->callback.handle);
  switch ((int)errand->kind) {
  case ERRAND_GATHER:
  case ERRAND_SCATTER:
    copy_box(connection, errand);
    break;
  case ERRAND_FREE:
    free(pointer_of(errand->address));
    break;
  case ERRAND_PRINT:
    /* Through stdio, so that it keeps its place among the program's own lines. */
    (void)fwrite(text, 1, (size_t)errand->text_length, stdout);
    (void)fflush(stdout);
    break;
  case ERRAND_WARN:
    (void)fprintf(stderr, "texelcl: %s\n", text);
    break;
  case ERRAND_FAIL:
    lose_connection(connection, text);
    break;
  case ERRAND_CALL_FOR_OBJECT:
    ((void(CL_CALLBACK *)(void *, void *))function)(handle, user_data);
    break;
  case ERRAND_CALL_FOR_EVENT:
    ((void(CL_CALLBACK *)(cl_event, cl_int, void *))function)(handle, (cl_int)errand->callback.status, user_data);
    break;
  case ERRAND_CALL_FOR_ERROR:
    ((void(CL_CALLBACK *)(const char *, const void *, size_t, void *))function)(text, NULL, 0, user_data);
    break;
  default:
    break;
  }
}

/* Until the server ends. The socket is read anew each time, as a callback may have forked. */
static void run_errands(struct connection *connection, const int *socket) {
  struct errand errand;
  while (receive_all(*socket, &errand, sizeof errand)) {
    const size_t length = (size_t)errand.text_length;
    char *text = calloc(length + 1, 1);
    const bool is_whole = text && receive_all(*socket, text, length);
    order_threads();
    /* A call that has returned an error may have freed the memory that the errand names. */
    if (is_whole && !atomic_load(&connection->is_lost)) run_errand(connection, &errand, text);
    order_threads();
    free(text);
    if (!is_whole) return;
    send_all(*socket, &(char){SIGNAL_DONE}, 1);
  }
}

void *run_service(void *argument) {
  struct connection *connection = argument;
  run_errands(connection, &connection->service);
  char reason[REASON_BYTES];
  describe_end_of_server(connection, reason, sizeof reason);
  lose_connection(connection, reason);
  return NULL;
}

void *run_callbacks(void *argument) {
  struct connection *connection = argument;
  run_errands(connection, &connection->callbacks);
  return NULL;
}
