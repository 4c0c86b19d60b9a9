/* frame-loop SOURCE SIDE FRAMES: prints the median time of a frame of ten launches, in ms, and the sum of the result. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <emscripten.h>
#include <stdio.h>
#include <stdlib.h>

static int by_value(const void *a, const void *b) { return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b); }

int main(int argc, char **argv) {
  const size_t side = atoi(argv[2]), frames = atoi(argv[3]), origin[3] = {0}, region[3] = {side, side, 1};
  cl_device_id device;
  clGetDeviceIDs(NULL, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, (const char **)&argv[1], NULL, NULL);
  clBuildProgram(program, 0, NULL, "", NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, "diffuse", NULL);
  const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = side, .image_height = side};
  cl_mem images[2];
  for (int i = 0; i < 2; i++) images[i] = clCreateImage(context, 0, &format, &shape, NULL, NULL);

  double *times = calloc(frames, sizeof *times);
  for (size_t frame = 0; frame < frames; frame++) {
    const double start = emscripten_get_now();
    for (int launch = 0; launch < 10; launch++) {
      const cl_float heat = (frame + launch) % 16;
      clSetKernelArg(kernel, 0, sizeof(cl_mem), &images[launch % 2]);
      clSetKernelArg(kernel, 1, sizeof(cl_mem), &images[1 - launch % 2]);
      clSetKernelArg(kernel, 2, sizeof heat, &heat);
      clEnqueueNDRangeKernel(queue, kernel, 2, NULL, region, NULL, 0, NULL, NULL);
    }
    clFinish(queue);
    times[frame] = emscripten_get_now() - start;
  }

  unsigned char *pixels = malloc(4 * side * side);
  if (clEnqueueReadImage(queue, images[0], CL_TRUE, origin, region, 0, 0, pixels, 0, NULL, NULL)) return 1;
  double sum = 0;
  for (size_t i = 0; i < 4 * side * side; i++) sum += pixels[i];
  qsort(times, frames, sizeof *times, by_value);
  printf("%f %.0f\n", times[frames / 2], sum);
}
