/*
 * A launch comes with about ten calls of clSetKernelArg. The server keeps beside each kernel's handle a rule for each
 * argument, and a call that passes its rule goes with the next one instead of waiting for an answer.
 */
#include <string.h>

#include "driver.h"

struct record {
  struct dispatchable object;
  uint32_t traits;
  uint32_t rule_count;
  uint32_t rules[COUNT_RULES];
};

_Static_assert(sizeof(struct record) == SIZE_HANDLE, "a handle points to a record");

/* Null for anything but one of this connection's handles. */
static const struct record *record_of(const struct connection *connection, const void *handle) {
  const uintptr_t offset = (uintptr_t)handle - (uintptr_t)(connection->memory + AT_HANDLES);
  return offset < (uintptr_t)COUNT_HANDLES * SIZE_HANDLE && offset % SIZE_HANDLE == 0 ? handle : NULL;
}

static bool passes_rule(const struct connection *connection, const struct call *call) {
  const struct record *kernel = record_of(connection, pointer_of(call->args[0]));
  const size_t index = (size_t)call->args[1];
  if (!kernel || index >= kernel->rule_count) return false;
  const struct input value = call->inputs[0];
  const uint32_t operand = kernel->rules[index] % RULE_BYTES;
  switch (kernel->rules[index] - operand) {
  case RULE_BYTES:
    return value.bytes && value.length == operand && value.length <= SIZE_INPUT;
  case RULE_SIZE:
    return !value.bytes && value.length > 0;
  case RULE_HANDLE: {
    const void *handle = NULL;
    if (!value.bytes || value.length != sizeof handle) return false;
    memcpy(&handle, value.bytes, sizeof handle);
    const struct record *object = record_of(connection, handle);
    return object && (object->traits & operand) == operand;
  }
  default:
    return false;
  }
}

cl_int CL_API_CALL local_clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  const double args[] = {number_of(kernel), index, (double)size, number_of(value)};
  const struct call call = {CALL_SET_KERNEL_ARG, args, LENGTH_OF(args), &(struct input){value, size}, 1};
  return defer_call(&call, passes_rule) ? CL_SUCCESS : forward_clSetKernelArg(kernel, index, size, value);
}
