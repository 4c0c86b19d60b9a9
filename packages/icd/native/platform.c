/*
 * Once installed, the library is loaded into every OpenCL program, and the loader asks each platform for its name and
 * counts its devices. These calls are answered here, so that a program that picks another platform never starts Node.
 */
#include <string.h>

#include "driver.h"

#define EXPORT __attribute__((visibility("default")))

struct dispatchable the_platform = {&dispatch_table};
struct dispatchable the_device = {&dispatch_table};

static bool is_ours(cl_platform_id platform) { return !platform || platform == (cl_platform_id)&the_platform; }

static bool has_room(cl_uint room, const void *entries, const cl_uint *count) {
  return entries ? room > 0 : count != NULL;
}

cl_int CL_API_CALL local_clGetPlatformIDs(cl_uint room, cl_platform_id *entries, cl_uint *count) {
  if (!has_room(room, entries, count)) return CL_INVALID_VALUE;
  /* The server may open another driver, and must never open this one. */
  const bool is_hidden = is_inside_server();
  if (count) *count = is_hidden ? 0 : 1;
  if (is_hidden) return CL_PLATFORM_NOT_FOUND_KHR;
  if (entries) entries[0] = (cl_platform_id)&the_platform;
  return CL_SUCCESS;
}

cl_int CL_API_CALL local_clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void *value,
                                           size_t *length) {
  if (!is_ours(platform)) return CL_INVALID_PLATFORM;
  for (size_t index = 0; index < platform_answer_count; index++) {
    const struct platform_answer *answer = &platform_answers[index];
    if (answer->name != name) continue;
    if (value && room < answer->length) return CL_INVALID_VALUE;
    if (value) memcpy(value, answer->bytes, answer->length);
    if (length) *length = answer->length;
    return CL_SUCCESS;
  }
  return CL_INVALID_VALUE;
}

cl_int CL_API_CALL local_clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room,
                                        cl_device_id *entries, cl_uint *count) {
  const cl_device_type own_type = read_settings()->type;
  const bool is_plain_type =
      type == CL_DEVICE_TYPE_ALL || (type > 0 && type < 2 * (cl_device_type)CL_DEVICE_TYPE_CUSTOM);
  cl_int status = CL_SUCCESS;
  if (!own_type || !is_plain_type || !is_ours(platform) || !has_room(room, entries, count)) {
    status = forward_clGetDeviceIDs(platform, type, room, entries, count);
    if (status == CL_OUT_OF_RESOURCES) status = CL_DEVICE_NOT_FOUND;
  } else if (type & (own_type | CL_DEVICE_TYPE_DEFAULT)) {
    if (entries) entries[0] = (cl_device_id)&the_device;
  } else {
    status = CL_DEVICE_NOT_FOUND;
  }
  if (count) *count = status == CL_SUCCESS ? 1 : 0;
  return status;
}

void *CL_API_CALL local_clGetExtensionFunctionAddress(const char *name) {
  if (name && strcmp(name, "clIcdGetPlatformIDsKHR") == 0) return (void *)local_clGetPlatformIDs;
  return NULL;
}

void *CL_API_CALL local_clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
  return is_ours(platform) ? local_clGetExtensionFunctionAddress(name) : NULL;
}

/* The three names by which cl_khr_icd has a loader find a driver. */

EXPORT void *CL_API_CALL clGetExtensionFunctionAddress(const char *func_name) {
  return local_clGetExtensionFunctionAddress(func_name);
}

EXPORT cl_int CL_API_CALL clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id *platforms,
                                                 cl_uint *num_platforms) {
  return local_clGetPlatformIDs(num_entries, platforms, num_platforms);
}

EXPORT cl_int CL_API_CALL clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name,
                                            size_t param_value_size, void *param_value, size_t *param_value_size_ret) {
  return local_clGetPlatformInfo(platform, param_name, param_value_size, param_value, param_value_size_ret);
}
