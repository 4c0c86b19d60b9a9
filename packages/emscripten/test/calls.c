/* What a binding to a WebAssembly heap could get wrong. Each line that it prints is compared. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_texelcl.h>
#include <emscripten.h>
#include <emscripten/heap.h>
#include <stdio.h>
#include <stdlib.h>

static cl_int status;
static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static cl_kernel add;
static const size_t four = 4;

static void print_four(const char *what, const int *values) {
  printf("%s: %d %d %d %d\n", what, values[0], values[1], values[2], values[3]);
}

static cl_event enqueue_add(cl_mem buffer, cl_event after) {
  cl_event event;
  clSetKernelArg(add, 0, sizeof buffer, &buffer);
  clEnqueueNDRangeKernel(queue, add, 1, NULL, &four, NULL, after != NULL, after ? &after : NULL, &event);
  return event;
}

static cl_mem new_buffer(void) {
  return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16, (int[]){1, 2, 3, 4}, NULL);
}

static void CL_CALLBACK on_built(cl_program built, void *text) { printf("%s: %d\n", (char *)text, built == program); }

static void build(void) {
  const char *source = "#include <step.h>\n"
                       "kernel void add(global int *x) { x[get_global_id(0)] += STEP; }\n"
                       "kernel void greet(long n) { printf(\"kernel says %ld\", n); }";
  FILE *header = fopen("/tmp/step.h", "w");
  fputs("\xEF\xBB\xBF#define STEP 10\r\n", header);
  fclose(header);
  program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  printf("no header: %d\n", clBuildProgram(program, 0, NULL, "", NULL, NULL));
  printf("build: %d\n", clBuildProgram(program, 0, NULL, "-I /tmp", on_built, "built"));
  add = clCreateKernel(program, "add", NULL);
}

static void errors(void) {
  cl_mem none = clCreateBuffer(context, 1ull << 40, 4, NULL, &status);
  printf("a high flag: %d %d\n", none == NULL, status);
  void *mapped = clEnqueueMapBuffer(queue, new_buffer(), CL_TRUE, CL_MAP_READ, 0, 17, 0, NULL, NULL, &status);
  printf("a long map: %d %d\n", mapped == NULL, status);
  printf("a stray pointer: %d\n", clGetPlatformIDs(1, (void *)0xfffffff0, NULL));
  printf("a wrong handle: %d\n", clFinish((cl_command_queue)context));
}

static void host_pointer(void) {
  int own[4] = {5, 6, 7, 8};
  cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof own, own, NULL);
  enqueue_add(buffer, NULL);
  int *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, 16, 0, NULL, NULL, &status);
  printf("its own pointer: %d %d\n", mapped == own, status);
  mapped[0] = 100;
  clEnqueueUnmapMemObject(queue, buffer, mapped, 0, NULL, NULL);
  enqueue_add(buffer, NULL);
  print_four("mapped again", clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 16, 0, NULL, NULL, NULL));
}

/* Both transfers are held back while the heap grows, and the mapping makes it grow again. */
static void growing_heap(void) {
  int in[4] = {20, 30, 40, 50}, out[4] = {0};
  const size_t before = emscripten_get_heap_size(), large = 3 * before;
  cl_mem buffer = new_buffer();
  cl_event gate = clCreateUserEvent(context, NULL);
  clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 16, in, 1, &gate, NULL);
  enqueue_add(buffer, NULL);
  clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 16, out, 0, NULL, NULL);
  clSetUserEventStatus(gate, CL_COMPLETE);
  void *volatile ballast = malloc(before);
  clFinish(queue);
  print_four("after growth", out);

  cl_mem big = clCreateBuffer(context, 0, large, NULL, NULL);
  clEnqueueCopyBuffer(queue, buffer, big, 0, large - 16, 16, 0, NULL, NULL);
  print_four("a large map", clEnqueueMapBuffer(queue, big, CL_TRUE, CL_MAP_READ, large - 16, 16, 0, NULL, NULL, &status));
  printf("grown: %d %d\n", ballast && emscripten_get_heap_size() > large, status);
}

static void CL_CALLBACK on_done(cl_event event, cl_int state, void *gate) {
  printf("callback: %d %d\n", state, clReleaseEvent(event));
  clSetUserEventStatus(gate, CL_COMPLETE);
}

static void CL_CALLBACK waits_in_callback(cl_event event, cl_int state, void *never) {
  printf("a wait in a callback: %d\n", clWaitForEvents(1, (cl_event *)never));
}

static void callbacks(void) {
  int out[4];
  cl_mem buffer = new_buffer();
  cl_event gate = clCreateUserEvent(context, NULL), never = clCreateUserEvent(context, NULL);
  clSetEventCallback(enqueue_add(buffer, NULL), CL_COMPLETE, on_done, gate);
  clSetEventCallback(enqueue_add(buffer, gate), CL_COMPLETE, waits_in_callback, &never);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 16, out, 0, NULL, NULL);
  print_four("after callbacks", out);
}

static void polling(void) {
  cl_event event = enqueue_add(new_buffer(), NULL);
  cl_int state = CL_QUEUED;
  while (state > CL_COMPLETE) clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
  printf("polled: %d\n", state);
}

static void kernel_printf(void) {
  cl_kernel greet = clCreateKernel(program, "greet", NULL);
  clSetKernelArg(greet, 0, 8, &(cl_long){1ll << 40});
  clEnqueueTask(queue, greet, 0, NULL, NULL);
  clFinish(queue);
  puts(", and the host ends the line");
}

/* JavaScript calls this in a way that cannot suspend, and would see anything but 7 if it did. */
static int unsuspended[4];
EMSCRIPTEN_KEEPALIVE int enqueue_only(void) {
  cl_mem buffer = new_buffer();
  static const int seventy = 70;
  clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 4, &seventy, 0, NULL, NULL);
  enqueue_add(buffer, NULL);
  return clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 16, unsuspended, 0, NULL, NULL) + clFlush(queue) + 7;
}

static void canvas(void) {
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 1, .image_height = 2};
  cl_mem image = clCreateImage(context, 0, &format, &shape, NULL, NULL);
  clEnqueueDrawImageTEXELCL_fn draw = clGetExtensionFunctionAddressForPlatform(platform, "clEnqueueDrawImageTEXELCL");
  printf("no such canvas: %d\n", clEnqueueDrawImageTEXELCL(queue, image, "#none", 0, NULL, NULL));
  if (!draw) return;
  /* The drawing waits its turn behind a write that is held back. */
  const unsigned char pixels[] = {255, 0, 0, 255, 0, 128, 255, 255};
  cl_event gate = clCreateUserEvent(context, NULL), drawn;
  clEnqueueWriteImage(queue, image, CL_FALSE, (size_t[]){0, 0, 0}, (size_t[]){1, 2, 1}, 0, 0, pixels, 1, &gate, NULL);
  draw(queue, image, "#view", 0, NULL, &drawn);
  clSetUserEventStatus(gate, CL_COMPLETE);
  clWaitForEvents(1, &drawn);
}

int main(void) {
  cl_uint count = 9;
  status = clGetPlatformIDs(1, &platform, &count);
  printf("platforms: %d %u\n", status, count);
  if (count == 0) return 3;
  cl_device_type type;
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
  puts(type & CL_DEVICE_TYPE_GPU ? "gpu" : "cpu");
  context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  queue = clCreateCommandQueue(context, device, 0, NULL);
  build();
  errors();
  host_pointer();
  growing_heap();
  callbacks();
  polling();
  kernel_printf();
  printf("from JavaScript: %d\n", EM_ASM_INT(return _enqueue_only()));
  clFinish(queue);
  print_four("unsuspended", unsuspended);
  canvas();
  puts("done");
  return 0;
}
