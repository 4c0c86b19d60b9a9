/* The C API, through the loader and the library. */
#include "support.h"

static void bad_handles_get_their_codes(void) {
  cl_mem buffer = make_buffer(0, 16, NULL);
  EXPECT(clFinish((cl_command_queue)buffer), CL_INVALID_COMMAND_QUEUE);
  EXPECT(clRetainMemObject((cl_mem)queue), CL_INVALID_MEM_OBJECT);
  EXPECT(clGetImageInfo(buffer, CL_IMAGE_WIDTH, 0, NULL, NULL), CL_INVALID_MEM_OBJECT);
  EXPECT(clEnqueueMarkerWithWaitList(queue, 1, (cl_event[]){(cl_event)&status}, NULL), CL_INVALID_EVENT_WAIT_LIST);
  cl_context other = clCreateContextFromType(NULL, CL_DEVICE_TYPE_DEFAULT, NULL, NULL, NULL);
  cl_mem foreign = clCreateBuffer(other, 0, 16, NULL, NULL);
  EXPECT(clEnqueueCopyBuffer(queue, buffer, foreign, 0, 0, 4, NO_WAITS), CL_INVALID_CONTEXT);
  OK(clReleaseMemObject(buffer));
  EXPECT(clReleaseMemObject(buffer), CL_INVALID_MEM_OBJECT);
}

static void bad_sizes_get_their_codes(void) {
  char bytes[16];
  cl_mem buffer = make_buffer(0, sizeof bytes, NULL);
  FAILS(clCreateBuffer(context, 0, SIZE_MAX, NULL, &status), CL_INVALID_BUFFER_SIZE);
  FAILS(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 4, NULL, &status), CL_INVALID_HOST_PTR);
  FAILS(clCreateBuffer(context, (cl_mem_flags)1 << 40, 4, NULL, &status), CL_INVALID_VALUE);
  EXPECT(clEnqueueReadBuffer(queue, buffer, CL_TRUE, SIZE_MAX, 2, bytes, NO_WAITS), CL_INVALID_VALUE);
  EXPECT(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 1, sizeof bytes, bytes, NO_WAITS), CL_INVALID_VALUE);
  EXPECT(clGetDeviceInfo(device, CL_DEVICE_NAME, 2, bytes, NULL), CL_INVALID_VALUE);
}

static void arguments_are_judged_at_their_call(void) {
  cl_kernel kernel =
      build("kernel void k(global int *out, short3 v, local int *l, read_only image2d_t i, sampler_t s) {"
            "  *out = v.z + get_image_width(i); }",
            NULL);
  const cl_image_format format = {CL_R, CL_FLOAT};
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 3, .image_height = 1};
  cl_mem image = clCreateImage(context, CL_MEM_READ_ONLY, &format, &shape, NULL, NULL);
  cl_mem unreadable = clCreateImage(context, CL_MEM_WRITE_ONLY, &format, &shape, NULL, NULL);
  cl_sampler sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, NULL);
  const cl_short3 vector = {{1, 2, 40}};
  EXPECT(clSetKernelArg(kernel, 0, sizeof(cl_mem), &image), CL_INVALID_MEM_OBJECT);
  EXPECT(clSetKernelArg(kernel, 1, 6, &vector), CL_INVALID_ARG_SIZE);
  EXPECT(clSetKernelArg(kernel, 1, 1000, &vector), CL_INVALID_ARG_SIZE);
  EXPECT(clSetKernelArg(kernel, 2, 0, NULL), CL_INVALID_ARG_SIZE);
  EXPECT(clSetKernelArg(kernel, 3, sizeof(cl_mem), &unreadable), CL_INVALID_ARG_VALUE);
  EXPECT(clSetKernelArg(kernel, 4, sizeof(cl_sampler), NULL), CL_INVALID_SAMPLER);
  EXPECT(clSetKernelArg(kernel, 5, sizeof vector, &vector), CL_INVALID_ARG_INDEX);
  EXPECT(clEnqueueTask(queue, kernel, NO_WAITS), CL_INVALID_KERNEL_ARGS);
  /* More than go with one request. */
  for (short value = 0; value <= 5000; value++)
    OK(clSetKernelArg(kernel, 1, sizeof vector, &(cl_short3){{0, 0, value}}));
  OK(clSetKernelArg(kernel, 2, 8, NULL));
  OK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &image));
  OK(clSetKernelArg(kernel, 4, sizeof(cl_sampler), &sampler));
  EXPECT(result_of(clCloneKernel(kernel, NULL)), 5003);
}

static void queue_properties_fail_with_the_exact_code(void) {
  const cl_queue_properties on_device = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  const cl_queue_properties unsupported[] = {CL_QUEUE_PROPERTIES, on_device, 0};
  const cl_queue_properties unknown[] = {CL_QUEUE_PROPERTIES, 1 << 20, 0};
  FAILS(clCreateCommandQueueWithProperties(context, device, unsupported, &status), CL_INVALID_QUEUE_PROPERTIES);
  FAILS(clCreateCommandQueueWithProperties(context, device, unknown, &status), CL_INVALID_VALUE);
  FAILS(clCreatePipe(context, 0, 4, 4, NULL, &status), CL_INVALID_OPERATION);
  EXPECT(clSVMAlloc(context, 0, 4, 0), NULL);
}

static void all_types_of_device_may_come_from_an_int(void) {
  cl_uint count = 0;
  OK(clGetDeviceIDs(platform, (cl_device_type)(int)CL_DEVICE_TYPE_ALL, 0, NULL, &count));
  EXPECT(count, 1);
  EXPECT(clGetDeviceIDs(platform, 1 << 20, 0, NULL, &count), CL_INVALID_DEVICE_TYPE);
}

static void each_extension_is_a_macro_and_none_is_for_opengl(void) {
  char extensions[4096];
  static char source[16384] = "#ifdef cl_khr_gl_msaa_sharing\n#error\n#endif\n";
  OK(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof extensions, extensions, NULL));
  EXPECT(strstr(extensions, "cl_khr_gl_"), NULL);
  EXPECT(strstr(extensions, "cl_khr_mipmap_image") && strstr(extensions, "cl_khr_fp16"), 1);
  const int has_doubles = strstr(extensions, "cl_khr_fp64") != NULL;
  char *end = source + strlen(source);
  for (char *name = strtok(extensions, " "); name; name = strtok(NULL, " "))
    end += sprintf(end, "#ifndef %s\n#error\n#endif\n", name);
  (void)sprintf(end, "kernel void k(global int *out) { *out = sizeof(1.0); }");
  EXPECT(result_of(build(source, NULL)), has_doubles ? 8 : 4);
}

static void doubles_have_what_opencl_1_2_requires(void) {
  const cl_device_fp_config least =
      CL_FP_FMA | CL_FP_ROUND_TO_NEAREST | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_INF_NAN | CL_FP_DENORM;
  cl_device_fp_config config = 1;
  OK(clGetDeviceInfo(device, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof config, &config, NULL));
  EXPECT(config == 0 || (config & least) == least, 1);
}

/* Debian's headers are older than its extension. */
enum { RAW10 = 0x10E3 };

static void only_khronos_formats_are_listed(void) {
  cl_image_format formats[512];
  cl_uint count = 0;
  OK(clGetSupportedImageFormats(context, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, 512, formats, &count));
  EXPECT(count > 100 && count < 512, 1);
  for (cl_uint index = 0; index < count; index++) {
    const cl_channel_order order = formats[index].image_channel_order;
    EXPECT(order == CL_Rx || order == CL_RGx || order == CL_RGBx || order == CL_sRGBx, 0);
    EXPECT(formats[index].image_channel_data_type == RAW10, 0);
    EXPECT((order | formats[index].image_channel_data_type) < 0x2000, 1);
  }
}

static void packed_raw_pixels_can_be_made_though_unlisted(void) {
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 1};
  unsigned char group[] = {0, 0, 0x80, 0, 0x30};
  cl_mem image = clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_R, RAW10}, &shape, group, &status);
  OK(status);
  cl_kernel kernel =
      build("kernel void k(global int *out, image2d_t raw) { *out = read_imageui(raw, (int2)(2, 0)).x; }", NULL);
  OK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &image));
  EXPECT(result_of(kernel), 0x203);
}

static void a_kernels_group_size_is_a_legal_local_size(void) {
  cl_kernel kernel = build("kernel void k(global int *out) { if (!get_local_id(0)) *out = get_local_size(0); }", NULL);
  size_t size = 0;
  OK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof size, &size, NULL));
  cl_mem out = make_buffer(0, sizeof(int), NULL);
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out));
  OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &size, &size, NO_WAITS));
  EXPECT(first_int(queue, out), size);
}

int main(void) {
  open_device();
  RUN(bad_handles_get_their_codes);
  RUN(bad_sizes_get_their_codes);
  RUN(arguments_are_judged_at_their_call);
  RUN(queue_properties_fail_with_the_exact_code);
  RUN(all_types_of_device_may_come_from_an_int);
  RUN(each_extension_is_a_macro_and_none_is_for_opengl);
  RUN(doubles_have_what_opencl_1_2_requires);
  RUN(only_khronos_formats_are_listed);
  RUN(packed_raw_pixels_can_be_made_though_unlisted);
  RUN(a_kernels_group_size_is_a_legal_local_size);
}
