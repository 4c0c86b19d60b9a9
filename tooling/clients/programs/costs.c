/* What a driver's calls cost. Prints one line for each figure: its name, a tab, and its value. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ARGUMENTS = 8, LAUNCHES = 20000, ROUNDS = 7, TRANSFER_BYTES = 64 << 20 };

static const char *source = "kernel void add(global int *out, int a, int b, int c, int d, int e, int f, int g) {"
                            "  out[get_global_id(0)] += a + b + c + d + e + f + g; }";

static cl_command_queue queue;
static cl_kernel kernel;
static cl_mem buffer;
static char *from, *to;

static void check(cl_int status) {
  if (status == CL_SUCCESS) return;
  (void)fprintf(stderr, "a call failed with %d\n", status);
  exit(1);
}

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void launch(int value) {
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
  for (cl_uint index = 1; index < ARGUMENTS; index++) check(clSetKernelArg(kernel, index, sizeof value, &value));
  check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){1}, NULL, 0, NULL, NULL));
}

static void launch_many(void) {
  for (int count = 0; count < LAUNCHES; count++) launch(count % 100);
  check(clFinish(queue));
}

static void write_all(void) {
  check(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, TRANSFER_BYTES, from, 0, NULL, NULL));
  check(clFinish(queue));
}

static void read_all(void) { check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, TRANSFER_BYTES, to, 0, NULL, NULL)); }

static void copy_all(void) { memcpy(to, from, TRANSFER_BYTES); }

static int by_size(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_seconds(void (*work)(void)) {
  double times[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    const double start = seconds();
    work();
    times[round] = seconds() - start;
  }
  qsort(times, ROUNDS, sizeof *times, by_size);
  return times[ROUNDS / 2];
}

static void expect_first(int expected) {
  int got = 0;
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof got, &got, 0, NULL, NULL));
  check(got == expected ? CL_SUCCESS : CL_INVALID_VALUE);
}

/* With any argument it is the trivial program: one build, one launch and one read. */
int main(int argc, char **argv) {
  (void)argv;
  cl_platform_id platform = NULL;
  cl_device_id device = NULL;
  check(clGetPlatformIDs(1, &platform, NULL));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  check(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  kernel = clCreateKernel(program, "add", NULL);
  buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(int), &(int){0}, NULL);
  launch(1);
  expect_first(ARGUMENTS - 1);
  if (argc > 1) return 0;

  printf("eight arguments and a queued launch, µs\t%f\n", 1e6 * median_seconds(launch_many) / LAUNCHES);
  expect_first((ARGUMENTS - 1) * (1 + ROUNDS * (LAUNCHES / 100) * (99 * 100 / 2)));

  buffer = clCreateBuffer(context, 0, TRANSFER_BYTES, NULL, NULL);
  from = malloc(TRANSFER_BYTES);
  to = calloc(TRANSFER_BYTES, 1);
  for (int index = 0; index < TRANSFER_BYTES; index++) from[index] = (char)(index % 251);
  const double writing = median_seconds(write_all);
  const double reading = median_seconds(read_all);
  check(memcmp(from, to, TRANSFER_BYTES) == 0 ? CL_SUCCESS : CL_INVALID_VALUE);
  const double copying = median_seconds(copy_all);
  printf("a 64 MiB write, of memcpy's speed\t%f\n", copying / writing);
  printf("a 64 MiB read, of memcpy's speed\t%f\n", copying / reading);
  return 0;
}
