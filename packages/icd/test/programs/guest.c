/* The library as a guest in a process. Its argument names what to do. */
#include "support.h"

#include <ctype.h>
#include <dirent.h>
#include <pthread.h>
#include <signal.h>
#include <sys/wait.h>

enum { THREADS = 4 };

static const char *const ANSWER = "kernel void k(global int *out) { *out = 42; }";

/* The process that the library has started, or 0. */
static pid_t server(void) {
  DIR *processes = opendir("/proc");
  pid_t found = 0;
  for (struct dirent *entry = NULL; !found && (entry = readdir(processes));) {
    if (!isdigit(*entry->d_name)) continue;
    char line[512];
    (void)snprintf(line, sizeof line, "/proc/%s/stat", entry->d_name);
    FILE *stat = fopen(line, "r");
    if (!stat) continue;
    /* After the name come a space, the state, a space and the parent. */
    if (fgets(line, sizeof line, stat) && strtol(strrchr(line, ')') + 4, NULL, 10) == getpid())
      found = (pid_t)strtol(line, NULL, 10);
    (void)fclose(stat);
  }
  closedir(processes);
  return found;
}

static void count_devices(void) {
  char name[64];
  cl_uint count = 0;
  OK(clGetPlatformIDs(1, &platform, NULL));
  OK(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL));
  EXPECT(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 0, NULL, &count), CL_DEVICE_NOT_FOUND);
  OK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 0, NULL, &count));
  printf("%s has %u device, and has started %s\n", name, count, server() ? "Node" : "nothing");
}

static void keep_signals(void) {
  struct sigaction before[NSIG] = {0};
  for (int number = 1; number < NSIG; number++) sigaction(number, NULL, &before[number]);
  open_device();
  EXPECT(result_of(build(ANSWER, NULL)), 42);
  for (int number = 1; number < NSIG; number++) {
    struct sigaction after = {0};
    sigaction(number, NULL, &after);
    EXPECT(after.sa_handler, before[number].sa_handler);
  }
  /* As a terminal does at Ctrl-C. */
  EXPECT(signal(SIGINT, SIG_IGN) != SIG_ERR, 1);
  OK(kill(0, SIGINT));
  EXPECT(result_of(build(ANSWER, NULL)), 42);
}

static cl_kernel late_kernel;

static void release_at_exit(void) {
  EXPECT(result_of(late_kernel), 42);
  OK(clReleaseKernel(late_kernel));
  OK(clReleaseContext(context));
  puts("released");
}

static void call_at_exit(void) {
  /* It is registered before the library is loaded, and so runs after anything that the library registers. */
  OK(atexit(release_at_exit));
  open_device();
  late_kernel = build(ANSWER, NULL);
}

static void fork_and_go_on(void) {
  open_device();
  cl_kernel kernel = build(ANSWER, NULL);
  const pid_t child = fork();
  if (child == 0) {
    EXPECT(clFinish(queue), CL_INVALID_COMMAND_QUEUE);
    open_device();
    _exit(result_of(build(ANSWER, NULL)));
  }
  int end = 0;
  EXPECT(waitpid(child, &end, 0), child);
  EXPECT(WEXITSTATUS(end), 42);
  EXPECT(result_of(kernel), 42);
}

static void *wait_for(void *event) {
  EXPECT(clWaitForEvents(1, (cl_event[]){event}), CL_OUT_OF_RESOURCES);
  return NULL;
}

static void lose_server(void) {
  open_device();
  pthread_t waiter;
  OK(pthread_create(&waiter, NULL, wait_for, clCreateUserEvent(context, NULL)));
  usleep(50000);
  OK(kill(server(), SIGKILL));
  OK(pthread_join(waiter, NULL));
  EXPECT(clFinish(queue), CL_OUT_OF_RESOURCES);
  FAILS(clCreateBuffer(context, 0, 4, NULL, &status), CL_OUT_OF_RESOURCES);
}

static void lack_server(void) {
  OK(clGetPlatformIDs(1, &platform, NULL));
  for (int attempt = 0; attempt < 2; attempt++) {
    FAILS(clCreateContextFromType((cl_context_properties[]){CL_CONTEXT_PLATFORM, (cl_context_properties)platform, 0},
                                  CL_DEVICE_TYPE_ALL, NULL, NULL, &status),
          CL_OUT_OF_RESOURCES);
  }
}

static void be_killed_in_a_kernel(void) {
  open_device();
  cl_kernel endless = build("kernel void k(volatile global int *flag) { while (!*flag) continue; }", NULL);
  cl_mem flag = make_buffer(0, sizeof(int), NULL);
  OK(clSetKernelArg(endless, 0, sizeof(cl_mem), &flag));
  OK(clEnqueueTask(queue, endless, NO_WAITS));
  printf("%d\n", server());
  OK(fflush(stdout));
  usleep(300000);
  OK(raise(SIGKILL));
}

static cl_program shared_program;
static long rounds_each;
static atomic_int called_back;

static void CL_CALLBACK count_event(cl_event event, cl_int reached, void *unused) {
  (void)event, (void)reached, (void)unused;
  atomic_fetch_add(&called_back, 1);
}

static void *make_and_release(void *unused) {
  const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 4, .image_height = 4};
  for (int round = 0; round < rounds_each; round++) {
    cl_context own_context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue own = make_queue(0);
    cl_kernel kernel = kernel_of(shared_program, "k");
    cl_mem buffer = make_buffer(CL_MEM_COPY_HOST_PTR, sizeof round, &round);
    cl_mem image = clCreateImage(context, 0, &(cl_image_format){CL_R, CL_FLOAT}, &shape, NULL, NULL);
    cl_sampler sampler = clCreateSampler(context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR, NULL);
    cl_program program = from_source(ANSWER);
    cl_event launch = NULL;
    OK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer));
    OK(clEnqueueTask(own, kernel, 0, NULL, &launch));
    OK(clSetEventCallback(launch, CL_COMPLETE, count_event, NULL));
    int *mapped = clEnqueueMapBuffer(own, buffer, CL_TRUE, CL_MAP_READ, 0, sizeof round, NO_WAITS, NULL);
    EXPECT(*mapped, round + 1);
    OK(clEnqueueUnmapMemObject(own, buffer, mapped, NO_WAITS));
    OK(clReleaseEvent(launch) | clReleaseProgram(program) | clReleaseSampler(sampler) | clReleaseMemObject(image));
    OK(clReleaseMemObject(buffer) | clReleaseKernel(kernel) | clReleaseCommandQueue(own) |
       clReleaseContext(own_context));
  }
  return unused;
}

static long resident_kib(pid_t process) {
  char text[256];
  (void)snprintf(text, sizeof text, "/proc/%d/statm", process);
  FILE *file = fopen(text, "r");
  EXPECT(file && fgets(text, sizeof text, file), 1);
  OK(fclose(file));
  return strtol(strchr(text, ' '), NULL, 10) * (sysconf(_SC_PAGESIZE) / 1024);
}

/* Prints the memory of both processes after each tenth of the rounds. */
static void use_from_threads(long rounds) {
  open_device();
  shared_program = from_source("kernel void k(global int *a) { ++*a; }");
  OK(clBuildProgram(shared_program, 0, NULL, NULL, NULL, NULL));
  rounds_each = rounds / 10 / THREADS;
  for (int tenth = 1; tenth <= 10; tenth++) {
    pthread_t threads[THREADS];
    for (int index = 0; index < THREADS; index++) OK(pthread_create(&threads[index], NULL, make_and_release, NULL));
    for (int index = 0; index < THREADS; index++) OK(pthread_join(threads[index], NULL));
    await_count(&called_back, (int)(rounds_each * THREADS * tenth));
    printf("%d rounds: %ld KiB in the program, %ld KiB in Node\n", atomic_load(&called_back), resident_kib(getpid()),
           resident_kib(server()));
  }
}

int main(int argc, char **argv) {
#define IF_NAMED(action)                                                                                               \
  if (argc == 2 && strcmp(argv[1], #action) == 0) return action(), 0
  IF_NAMED(count_devices);
  IF_NAMED(keep_signals);
  IF_NAMED(call_at_exit);
  IF_NAMED(fork_and_go_on);
  IF_NAMED(lose_server);
  IF_NAMED(lack_server);
  IF_NAMED(be_killed_in_a_kernel);
  EXPECT(argc == 3 && strcmp(argv[1], "use_from_threads") == 0, 1);
  use_from_threads(strtol(argv[2], NULL, 10));
}
