/* What the test programs share. Expected values are the OpenCL API specification's. */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXPECT(got, wanted) expect((long long)(got), (long long)(wanted), #got, __LINE__)
#define OK(call) EXPECT(call, CL_SUCCESS)
/* For a call that gives its code through `&status`. */
#define FAILS(call, code) (EXPECT(call, NULL), EXPECT(status, code))
#define NO_WAITS 0, NULL, NULL
#define RUN(test) (test(), printf("passed: %s\n", #test))

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static _Thread_local cl_int status;

static inline void expect(long long got, long long wanted, const char *text, int line) {
  if (got == wanted) return;
  (void)fflush(stdout);
  (void)fprintf(stderr, "line %d: %s is %lld, not %lld\n", line, text, got, wanted);
  _exit(1);
}

static inline cl_command_queue make_queue(cl_command_queue_properties flags) {
  cl_command_queue made = clCreateCommandQueue(context, device, flags, &status);
  OK(status);
  return made;
}

static inline void open_device(void) {
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  OK(status);
  queue = make_queue(0);
}

static inline cl_program from_source(const char *source) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  OK(status);
  return program;
}

static inline cl_kernel kernel_of(cl_program program, const char *name) {
  cl_kernel kernel = clCreateKernel(program, name, &status);
  OK(status);
  return kernel;
}

/* The kernel `k` of the source. */
static inline cl_kernel build(const char *source, const char *options) {
  cl_program program = from_source(source);
  OK(clBuildProgram(program, 0, NULL, options, NULL, NULL));
  cl_kernel kernel = kernel_of(program, "k");
  OK(clReleaseProgram(program));
  return kernel;
}

static inline cl_mem make_buffer(cl_mem_flags flags, size_t bytes, void *data) {
  cl_mem buffer = clCreateBuffer(context, flags, bytes, data, &status);
  OK(status);
  return buffer;
}

static inline int first_int(cl_command_queue through, cl_mem buffer) {
  int value = -1;
  OK(clEnqueueReadBuffer(through, buffer, CL_TRUE, 0, sizeof value, &value, NO_WAITS));
  return value;
}

/* Runs one work-item, whose first argument is an int that it sets. */
static inline int result_of(cl_kernel kernel) {
  cl_mem out = make_buffer(0, sizeof(int), NULL);
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out));
  OK(clEnqueueTask(queue, kernel, NO_WAITS));
  const int value = first_int(queue, out);
  OK(clReleaseMemObject(out));
  return value;
}

static inline cl_int status_of(cl_event event) {
  cl_int value = 99;
  OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof value, &value, NULL));
  return value;
}

/* The test's own time limit ends a wait that never does. */
static inline void await_count(atomic_int *count, int wanted) {
  while (atomic_load(count) < wanted) usleep(200);
}
