/* Three launches with an argument of each kind. Its argument is the build options. With STEP=1 it prints 57. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static const char *source = "#include <gain.h>\n"
                            "kernel void nothing(void) {}\n"
                            "kernel void scale(global int *part, image2d_t src, sampler_t s, int2 add, local int *l,\n"
                            "                  global int *none) { int i = get_global_id(0);\n"
                            "  part[STEP * i] = GAIN * read_imagei(src, s, (int2)(i, 0)).x + add.y + (none != 0); }";

int main(int argc, char **argv) {
  cl_platform_id platform;
  cl_device_id device;
  clGetPlatformIDs(1, &platform, NULL);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  char options[64];
  snprintf(options, sizeof options, "-I lib %s", argv[argc - 1]);
  if (clBuildProgram(program, 0, NULL, options, NULL, NULL)) return 3;

  cl_mem whole = clCreateBuffer(context, 0, 2048, NULL, NULL);
  cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){1024, 16}, NULL);
  cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 1};
  cl_image_format format = {CL_R, CL_SIGNED_INT32};
  cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &format, &shape, (int[]){1, 2, 3, 25}, NULL);
  cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
  cl_kernel scale = clCreateKernel(program, "scale", NULL);
  clSetKernelArg(scale, 0, sizeof part, &part);
  clSetKernelArg(scale, 1, sizeof image, &image);
  clSetKernelArg(scale, 2, sizeof sampler, &sampler);
  clSetKernelArg(scale, 3, sizeof(cl_int2), &(cl_int2){{0, 7}});
  clSetKernelArg(scale, 4, 16, NULL);
  clSetKernelArg(scale, 5, sizeof(cl_mem), NULL);
  if (getenv("LEAVE_MAPPED")) clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_READ, 0, 16, 0, NULL, NULL, NULL);
  clEnqueueTask(queue, clCreateKernel(program, "nothing", NULL), 0, NULL, NULL);
  clEnqueueNDRangeKernel(queue, scale, 1, NULL, &(size_t){4}, NULL, 0, NULL, NULL);
  clEnqueueNDRangeKernel(queue, scale, 1, NULL, &(size_t){4}, NULL, 0, NULL, NULL);
  int last = 0;
  if (clEnqueueReadBuffer(queue, part, CL_TRUE, 12, sizeof last, &last, 0, NULL, NULL)) return 4;
  printf("%d\n", last);
}
