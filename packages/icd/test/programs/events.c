/* Queues, events and callbacks. */
#include "support.h"

static void fill(cl_command_queue through, cl_mem buffer, int value, const cl_event *after, cl_event *event) {
  OK(clEnqueueFillBuffer(through, buffer, &value, sizeof value, 0, sizeof value, after ? 1 : 0, after, event));
}

static void a_user_event_holds_back_only_what_depends_on_it(void) {
  cl_command_queue any_order = make_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_mem held = make_buffer(0, sizeof(int), NULL);
  cl_mem unheld = make_buffer(0, sizeof(int), NULL);
  cl_event gate = clCreateUserEvent(context, NULL);
  cl_event waits = NULL;
  cl_event goes = NULL;
  cl_event marker = NULL;
  fill(any_order, held, 1, &gate, &waits);
  fill(any_order, unheld, 2, NULL, &goes);
  OK(clWaitForEvents(1, &goes));
  OK(clEnqueueMarkerWithWaitList(any_order, 1, &goes, &marker));
  OK(clWaitForEvents(1, &marker));
  EXPECT(first_int(queue, unheld), 2);
  EXPECT(first_int(queue, held), 0);
  EXPECT(status_of(waits), CL_QUEUED);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  OK(clFinish(any_order));
  EXPECT(first_int(queue, held), 1);
  EXPECT(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);
}

static void a_failed_user_event_cancels_what_waits_for_it(void) {
  cl_mem buffer = make_buffer(0, sizeof(int), NULL);
  cl_event gate = clCreateUserEvent(context, NULL);
  cl_event cancelled = NULL;
  fill(queue, buffer, 1, &gate, &cancelled);
  OK(clSetUserEventStatus(gate, -1));
  EXPECT(clWaitForEvents(1, &cancelled), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT(status_of(cancelled) < 0, 1);
  EXPECT(first_int(queue, buffer), 0);
}

static void CL_CALLBACK open_gate(cl_event own, cl_int reached, void *gate) {
  EXPECT(reached, CL_COMPLETE);
  OK(clReleaseEvent(own));
  /* Even a call that waits for the library's other thread. */
  cl_command_queue other = make_queue(0);
  EXPECT(first_int(other, make_buffer(0, sizeof(int), NULL)), 0);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
}

static void a_callback_may_set_a_user_event_and_release_its_own(void) {
  cl_mem buffer = make_buffer(0, sizeof(int), NULL);
  cl_event gate = clCreateUserEvent(context, NULL);
  cl_event first = NULL;
  fill(queue, buffer, 1, NULL, &first);
  fill(queue, buffer, 2, &gate, NULL);
  OK(clSetEventCallback(first, CL_COMPLETE, open_gate, gate));
  EXPECT(first_int(queue, buffer), 2);
}

static void CL_CALLBACK release_kernel(cl_event own, cl_int reached, void *kernel) {
  EXPECT(status_of(own), reached);
  OK(clReleaseKernel(kernel));
}

static atomic_int destroyed;

static void CL_CALLBACK count_memory(cl_mem memory, void *turn) {
  (void)memory;
  EXPECT(atomic_fetch_add(&destroyed, 1), (intptr_t)turn);
}

static void released_objects_last_until_their_commands_have_run(void) {
  cl_kernel kernel = build("kernel void k(global int *out, global int *in) { *out = *in + 1; }", NULL);
  cl_mem out = make_buffer(0, sizeof(int), NULL);
  cl_mem in = make_buffer(CL_MEM_COPY_HOST_PTR, sizeof(int), &(int){41});
  cl_event gate = clCreateUserEvent(context, NULL);
  cl_event launch = NULL;
  OK(clSetMemObjectDestructorCallback(in, count_memory, (void *)1));
  OK(clSetMemObjectDestructorCallback(in, count_memory, (void *)0));
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out));
  OK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &in));
  OK(clEnqueueTask(queue, kernel, 1, &gate, &launch));
  OK(clSetEventCallback(launch, CL_COMPLETE, release_kernel, kernel));
  OK(clReleaseEvent(launch));
  OK(clReleaseMemObject(in));
  EXPECT(first_int(make_queue(0), out), 0);
  EXPECT(atomic_load(&destroyed), 0);
  OK(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT(first_int(queue, out), 42);
  await_count(&destroyed, 2);
}

static void profiling_times_are_in_order(void) {
  cl_command_queue timed = make_queue(CL_QUEUE_PROFILING_ENABLE);
  cl_kernel kernel = build("kernel void k(global int *out) { out[get_global_id(0)]++; }", NULL);
  cl_mem buffer = make_buffer(0, 4096 * sizeof(int), NULL);
  cl_event events[4];
  OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
  for (int index = 0; index < 4; index += 2) {
    fill(timed, buffer, 0, NULL, &events[index]);
    OK(clEnqueueNDRangeKernel(timed, kernel, 1, NULL, &(size_t){4096}, NULL, 0, NULL, &events[index + 1]));
  }
  OK(clFinish(timed));
  cl_ulong last_end = 0;
  for (int index = 0; index < 4; index++) {
    cl_ulong times[4];
    for (cl_uint moment = 0; moment < 4; moment++) {
      OK(clGetEventProfilingInfo(events[index], CL_PROFILING_COMMAND_QUEUED + moment, sizeof *times, &times[moment],
                                 NULL));
    }
    EXPECT(times[0] > 0 && times[0] <= times[1] && times[1] <= times[2] && times[2] <= times[3], 1);
    EXPECT(last_end <= times[2], 1);
    last_end = times[3];
  }
  fill(queue, buffer, 0, NULL, &events[0]);
  OK(clFinish(queue));
  EXPECT(clGetEventProfilingInfo(events[0], CL_PROFILING_COMMAND_END, sizeof last_end, &last_end, NULL),
         CL_PROFILING_INFO_NOT_AVAILABLE);
}

static void printf_goes_to_the_current_output_before_the_event_completes(void) {
  cl_kernel kernel = build("kernel void k(void) { printf(\"%d \\xe9\\n\", 7); }", NULL);
  FILE *file = tmpfile();
  OK(fflush(stdout));
  const int saved = dup(STDOUT_FILENO);
  dup2(fileno(file), STDOUT_FILENO);
  cl_event launch = NULL;
  OK(clEnqueueTask(queue, kernel, 0, NULL, &launch));
  while (status_of(launch) > CL_COMPLETE) usleep(100);
  char text[8] = "";
  EXPECT(pread(fileno(file), text, sizeof text, 0), 4);
  dup2(saved, STDOUT_FILENO);
  OK(strcmp(text, "7 \xe9\n"));
  OK(fclose(file));
}

int main(void) {
  open_device();
  RUN(a_user_event_holds_back_only_what_depends_on_it);
  RUN(a_failed_user_event_cancels_what_waits_for_it);
  RUN(a_callback_may_set_a_user_event_and_release_its_own);
  RUN(released_objects_last_until_their_commands_have_run);
  RUN(profiling_times_are_in_order);
  RUN(printf_goes_to_the_current_output_before_the_event_completes);
}
