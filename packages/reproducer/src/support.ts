/** The C that a program's own statements rest on. Only the helpers that it uses are written. */

export const HEADERS = `#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>`;

export const CORE = String.raw`static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;
static int failures;

/* The first error ends the program. */
static void check(cl_int result, const char *call) {
  if (result == CL_SUCCESS) return;
  printf("%s: %s returned %d\n", IS_RIGHT_ERROR(result) ? "PASS" : "FAIL", call, result);
  exit(IS_RIGHT_ERROR(result) ? 0 : 1);
}

static void *check_created(void *object, const char *call) {
  check(status, call);
  return object;
}

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__)
#define CREATE(...) check_created(__VA_ARGS__, #__VA_ARGS__)

/* Takes the first device of the first platform whose name contains the text. */
static void open_device(const char *wanted) {
  cl_platform_id platforms[64];
  cl_uint count = 0;
  clGetPlatformIDs(64, platforms, &count);
  for (cl_uint i = 0; i < count && i < 64; i++) {
    char platform_name[1024] = "", device_name[1024] = "";
    clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL);
    if (!strstr(platform_name, wanted)) continue;
    if (clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) continue;
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof device_name, device_name, NULL);
    printf("%s: %s\n", platform_name, device_name);
    fflush(stdout);
    context = CREATE(clCreateContext(NULL, 1, &device, NULL, NULL, &status));
    queue = CREATE(clCreateCommandQueue(context, device, 0, &status));
    return;
  }
  printf("no platform with a device has '%s' in its name\n", wanted);
  exit(2);
}`;

export const HELPERS: Readonly<Record<string, string>> = {
  repeated: `/* New memory that repeats a pattern for its first length bytes, and is then zero. */
static void *repeated(const unsigned char *pattern, size_t period, size_t length, size_t size) {
  unsigned char *data = calloc(size + 1, 1);
  for (size_t i = 0; i < length; i++) data[i] = pattern[i % period];
  return data;
}`,

  with_log: String.raw`static cl_int with_log(cl_program program, cl_int result) {
  static char text[1 << 16];
  if (result == CL_SUCCESS) return result;
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text, text, NULL);
  printf("%s\n", text);
  return result;
}`,

  copy_rows: `static void copy_rows(void *to, size_t to_row, size_t to_slice, const void *from, size_t from_row, size_t from_slice,
                      const size_t *bytes_rows_slices) {
  for (size_t z = 0; z < bytes_rows_slices[2]; z++)
    for (size_t y = 0; y < bytes_rows_slices[1]; y++)
      memcpy((char *)to + z * to_slice + y * to_row, (const char *)from + z * from_slice + y * from_row, bytes_rows_slices[0]);
}`,

  image_answer: `/* Some answers are a size_t and some a cl_uint. The host is taken to be little-endian. */
static size_t image_answer(cl_mem image, cl_image_info name) {
  size_t answer = 0;
  CHECK(clGetImageInfo(image, name, sizeof answer, &answer, NULL));
  return answer;
}`,

  device_limit: `static size_t device_limit(cl_device_info name) {
  size_t limit = 0;
  CHECK(clGetDeviceInfo(device, name, sizeof limit, &limit, NULL));
  return limit;
}`,

  sampler_answer: `static cl_uint sampler_answer(cl_sampler sampler, cl_sampler_info name) {
  cl_uint answer = 0;
  CHECK(clGetSamplerInfo(sampler, name, sizeof answer, &answer, NULL));
  return answer;
}`,

  is_offered: `static int is_offered(cl_mem_flags flags, cl_mem_object_type type, cl_image_format format) {
  static cl_image_format formats[1024];
  cl_uint count = 0;
  CHECK(clGetSupportedImageFormats(context, flags, type, 1024, formats, &count));
  for (cl_uint i = 0; i < count && i < 1024; i++)
    if (!memcmp(&formats[i], &format, sizeof format)) return 1;
  return 0;
}`,

  bits_at: `static cl_uint bits_at(const unsigned char *bytes, int first, int count) {
  cl_uint value = 0;
  for (int i = 0; i < count; i++) value |= (cl_uint)(bytes[(first + i) / 8] >> (first + i) % 8 & 1) << i;
  return value;
}`,

  expect_between: String.raw`/* A low of NAN asks for a NaN. */
static void expect_between(const char *what, double got, double low, double high) {
  if (isnan(low) ? isnan(got) : got >= low && got <= high) return;
  if (low == high || isnan(low)) printf("%s is %.10g, and should be %.10g\n", what, got, low);
  else printf("%s is %.10g, and should be from %.10g to %.10g\n", what, got, low, high);
  failures++;
}`,

  expect_in: String.raw`/* Each pair is the first and the last of a run of right values. */
static void expect_in(const char *what, cl_uint got, int count, const cl_uint *pairs) {
  for (int i = 0; i < count; i++)
    if (got >= pairs[2 * i] && got <= pairs[2 * i + 1]) return;
  printf("%s is 0x%x, and should be", what, got);
  for (int i = 0; i < count; i++) {
    printf("%s 0x%x", i > 0 ? " or" : "", pairs[2 * i]);
    if (pairs[2 * i + 1] > pairs[2 * i]) printf(" to 0x%x", pairs[2 * i + 1]);
  }
  printf("\n");
  failures++;
}`,
};
