/* Transfers and maps. A large one goes in pieces, and a small one with its call. */
#include "support.h"

enum { SMALL = 1000, LARGE = (9 << 20) + 3 };

static unsigned char first[LARGE], second[LARGE];

static void number(unsigned char *bytes, size_t count, size_t seed) {
  for (size_t index = 0; index < count; index++) bytes[index] = (unsigned char)((index + seed) % 251);
}

static void a_transfer_touches_memory_when_its_turn_comes(void) {
  const size_t sizes[] = {SMALL, LARGE};
  for (int index = 0; index < 2; index++) {
    const size_t size = sizes[index];
    number(first, size, 1);
    memset(second, 0, size);
    cl_mem source = make_buffer(CL_MEM_COPY_HOST_PTR, size, first);
    cl_mem target = make_buffer(0, size, NULL);
    /* The write follows an unfinished read into the same memory. */
    OK(clEnqueueReadBuffer(queue, source, CL_FALSE, 0, size, second, NO_WAITS));
    OK(clEnqueueWriteBuffer(queue, target, CL_FALSE, 0, size, second, NO_WAITS));
    OK(clFinish(queue));
    memset(second, 0, size);
    OK(clEnqueueReadBuffer(queue, target, CL_TRUE, 0, size, second, NO_WAITS));
    OK(memcmp(first, second, size));

    cl_event gate = clCreateUserEvent(context, NULL);
    OK(clEnqueueWriteBuffer(queue, target, CL_FALSE, 0, size, first, 1, &gate, NULL));
    number(first, size, 2);
    OK(clSetUserEventStatus(gate, CL_COMPLETE));
    OK(clEnqueueReadBuffer(queue, target, CL_TRUE, 0, size, second, NO_WAITS));
    OK(memcmp(first, second, size));
  }
}

static void a_map_gives_the_programs_own_pointer(void) {
  static int own[512] = {[256] = 5};
  cl_mem whole = make_buffer(CL_MEM_USE_HOST_PTR, sizeof own, own);
  cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){1024, 64}, &status);
  OK(status);
  cl_kernel kernel = build("kernel void k(global int *a) { *a *= 3; }", NULL);
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &part));
  OK(clEnqueueTask(queue, kernel, NO_WAITS));
  int *mapped = clEnqueueMapBuffer(queue, part, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, 8, NO_WAITS, NULL);
  EXPECT(mapped, &own[256]);
  EXPECT(own[256], 15);
  own[256] = 100;
  EXPECT(clEnqueueUnmapMemObject(queue, part, own, NO_WAITS), CL_INVALID_VALUE);
  OK(clEnqueueUnmapMemObject(queue, part, mapped, NO_WAITS));
  OK(clEnqueueTask(queue, kernel, NO_WAITS));
  EXPECT(first_int(queue, part), 300);
}

static void a_large_image_keeps_its_pitches(void) {
  enum { WIDTH = 701, HEIGHT = 600, DEPTH = 4, ROW = 4 * (WIDTH + 5), SLICE = ROW * (HEIGHT + 1) };
  number(first, LARGE, 3);
  memset(second, 255, LARGE);
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE3D, WIDTH, HEIGHT, DEPTH, 0, ROW, SLICE, 0, 0, {NULL}};
  cl_mem image =
      clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_RGBA, CL_UNORM_INT8}, &shape, first, &status);
  OK(status);
  OK(clEnqueueReadImage(queue, image, CL_TRUE, (size_t[]){1, 0, 0}, (size_t[]){WIDTH - 1, HEIGHT, DEPTH}, ROW, SLICE,
                        second, NO_WAITS));
  for (size_t at = 0; at < (size_t)SLICE * DEPTH; at++) {
    const int is_pixel = at % SLICE / ROW < HEIGHT && at % ROW < (size_t)4 * (WIDTH - 1);
    EXPECT(second[at], is_pixel ? first[at + 4] : 255);
  }
}

static void CL_CALLBACK count(cl_mem memory, void *counter) {
  (void)memory;
  atomic_fetch_add((atomic_int *)counter, 1);
}

static void a_mip_level_is_named_in_the_origin(void) {
  const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D_ARRAY, 8, 4, 0, 2, 0, 0, 3, 0, {NULL}};
  cl_mem image = clCreateImage(context, 0, &(cl_image_format){CL_R, CL_SIGNED_INT32}, &shape, NULL, &status);
  OK(status);
  OK(clEnqueueFillImage(queue, image, (int[]){77, 0, 0, 0}, (size_t[]){0, 0, 1, 1}, (size_t[]){4, 2, 1}, NO_WAITS));
  size_t row = 0;
  size_t slice = 0;
  int *mapped = clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, (size_t[]){2, 0, 1, 1}, (size_t[]){2, 2, 1}, &row,
                                  &slice, NO_WAITS, &status);
  OK(status);
  EXPECT(mapped[row / sizeof(int) + 1], 77);
  /* The memory of the mapping goes with the image. */
  atomic_int is_gone = 0;
  OK(clEnqueueUnmapMemObject(queue, image, mapped, NO_WAITS));
  OK(clSetMemObjectDestructorCallback(image, count, &is_gone));
  OK(clReleaseMemObject(image));
  await_count(&is_gone, 1);
}

static void rectangles_leave_their_gaps_alone(void) {
  char grid[] = "................";
  cl_mem buffer = make_buffer(CL_MEM_COPY_HOST_PTR, 16, grid);
  const size_t zero[] = {0, 0, 0};
  const size_t square[] = {2, 2, 1};
  OK(clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, zero, (size_t[]){1, 0, 0}, square, 4, 0, 3, 0, "-ab-cd",
                              NO_WAITS));
  OK(clEnqueueCopyBufferRect(queue, buffer, buffer, zero, (size_t[]){2, 2, 0}, square, 4, 0, 4, 0, NO_WAITS));
  OK(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 16, grid, NO_WAITS));
  OK(strcmp(grid, "ab..cd....ab..cd"));
}

int main(void) {
  open_device();
  RUN(a_transfer_touches_memory_when_its_turn_comes);
  RUN(a_map_gives_the_programs_own_pointer);
  RUN(a_large_image_keeps_its_pitches);
  RUN(a_mip_level_is_named_in_the_origin);
  RUN(rectangles_leave_their_gaps_alone);
}
