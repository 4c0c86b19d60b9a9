/*
 * Animates a volume rendering. The same source builds for a native driver and, with Emscripten, for the web.
 *
 *     volume [SIZE [FRAMES]]
 *
 * Frames go to standard output as PPM pictures. In a page, with no count of frames, they go to the canvas without end.
 */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define VOXELS 64
#define FRAMES_PER_SECOND 30

/* Of the extension cl_texelcl_canvas. */
typedef cl_int(CL_API_CALL *DrawImage)(cl_command_queue, cl_mem, const char *, cl_uint, const cl_event *, cl_event *);

static cl_int status;
static cl_command_queue queue;
static cl_kernel sculpt, render;
static cl_mem voxels, volume, picture;

static void check(cl_int result, int line) {
  if (result == CL_SUCCESS) return;
  fprintf(stderr, "volume.c:%d: OpenCL error %d\n", line, result);
  exit(1);
}
#define CHECK(call) check((call), __LINE__)

static cl_program build(cl_context context, cl_device_id device) {
  const char *source = "#include \"volume.cl\"";
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  CHECK(status);
  if (clBuildProgram(program, 1, &device, "-I .", NULL, NULL) != CL_SUCCESS) {
    static char log[1 << 16];
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
    fprintf(stderr, "%s\n", log);
    exit(1);
  }
  return program;
}

static void set_up(cl_platform_id platform, size_t size) {
  cl_device_id device;
  char name[256];
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  CHECK(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name, name, NULL));
  fprintf(stderr, "on %s\n", name);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  CHECK(status);
  queue = clCreateCommandQueue(context, device, 0, &status);
  CHECK(status);

  const cl_image_format rgba = {CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc cube = {
      .image_type = CL_MEM_OBJECT_IMAGE3D, .image_width = VOXELS, .image_height = VOXELS, .image_depth = VOXELS};
  const cl_image_desc square = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = size, .image_height = size};
  voxels = clCreateBuffer(context, CL_MEM_READ_WRITE, 4 * VOXELS * VOXELS * VOXELS, NULL, &status);
  CHECK(status);
  volume = clCreateImage(context, CL_MEM_READ_ONLY, &rgba, &cube, NULL, &status);
  CHECK(status);
  picture = clCreateImage(context, CL_MEM_WRITE_ONLY, &rgba, &square, NULL, &status);
  CHECK(status);

  cl_program program = build(context, device);
  sculpt = clCreateKernel(program, "sculpt", &status);
  CHECK(status);
  render = clCreateKernel(program, "render", &status);
  CHECK(status);
  CHECK(clSetKernelArg(sculpt, 0, sizeof voxels, &voxels));
  CHECK(clSetKernelArg(render, 0, sizeof volume, &volume));
  CHECK(clSetKernelArg(render, 1, sizeof picture, &picture));
}

static void enqueue_frame(size_t size, cl_float seconds) {
  const size_t origin[3] = {0}, cube[3] = {VOXELS, VOXELS, VOXELS}, square[2] = {size, size};
  CHECK(clSetKernelArg(sculpt, 1, sizeof seconds, &seconds));
  CHECK(clSetKernelArg(render, 2, sizeof seconds, &seconds));
  CHECK(clEnqueueNDRangeKernel(queue, sculpt, 3, NULL, cube, NULL, 0, NULL, NULL));
  CHECK(clEnqueueCopyBufferToImage(queue, voxels, volume, 0, origin, cube, 0, NULL, NULL));
  CHECK(clEnqueueNDRangeKernel(queue, render, 2, NULL, square, NULL, 0, NULL, NULL));
}

static void print_picture(size_t size) {
  const size_t origin[3] = {0}, region[3] = {size, size, 1};
  size_t row_pitch;
  unsigned char *pixels =
      clEnqueueMapImage(queue, picture, CL_TRUE, CL_MAP_READ, origin, region, &row_pitch, NULL, 0, NULL, NULL, &status);
  CHECK(status);
  printf("P3 %zu %zu 255\n", size, size);
  for (size_t y = 0; y < size; y++) {
    for (size_t x = 0; x < size; x++) {
      const unsigned char *pixel = pixels + y * row_pitch + 4 * x;
      printf("%d %d %d%c", pixel[0], pixel[1], pixel[2], x + 1 < size ? ' ' : '\n');
    }
  }
  CHECK(clEnqueueUnmapMemObject(queue, picture, pixels, 0, NULL, NULL));
}

static double now(void) {
  struct timespec time;
  timespec_get(&time, TIME_UTC);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

static void animate(DrawImage draw, size_t size) {
  for (const double start = now();;) {
    enqueue_frame(size, now() - start);
    CHECK(draw(queue, picture, NULL, 0, NULL, NULL));
    /* The page paints while the program waits. */
    CHECK(clFinish(queue));
  }
}

int main(int argc, char **argv) {
  const int size = argc > 1 ? atoi(argv[1]) : 384, frames = argc > 2 ? atoi(argv[2]) : 1;
  if (size < 1 || frames < 1) {
    fprintf(stderr, "usage: volume [SIZE [FRAMES]]\n");
    return 2;
  }
  cl_platform_id platform;
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  set_up(platform, size);

  DrawImage draw = (DrawImage)clGetExtensionFunctionAddressForPlatform(platform, "clEnqueueDrawImageTEXELCL");
  if (draw && argc <= 2) animate(draw, size);
  for (int frame = 0; frame < frames; frame++) {
    enqueue_frame(size, (float)frame / FRAMES_PER_SECOND);
    print_picture(size);
  }
  CHECK(clFinish(queue));
  return 0;
}
