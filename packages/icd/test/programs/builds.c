/* Programs: binaries, headers, linking and logs. It runs in an empty folder, and is given a binary of version 1. */
#include "support.h"

#include <sys/stat.h>

static unsigned char binary[1 << 20];

static cl_program from_binary(size_t length, cl_int *own_status) {
  return clCreateProgramWithBinary(context, 1, &device, &length, (const unsigned char *[]){binary}, own_status,
                                   &status);
}

static size_t save_binary(cl_program program) {
  size_t length = 0;
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof length, &length, NULL));
  OK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(char *), (unsigned char *[]){binary}, NULL));
  return length;
}

static void a_binary_holds_its_kernels_and_its_headers(void) {
  /* Headers are found from the directory that the program is in now. */
  OK(mkdir("with space", 0700) || chdir("with space"));
  FILE *header = fopen("seven.h", "w");
  /* It is longer than one reply. */
  EXPECT(fprintf(header, "#define SEVEN 7 // %200000d\n", 0) > 0, 1);
  OK(fclose(header) || chdir(".."));
  cl_program built = from_source("#include <seven.h>\n"
                                 "kernel void sum_all(global int *out, int a, int b) {}\n"
                                 "kernel void sum(global int *out) { *out = SEVEN * N; }");
  OK(clBuildProgram(built, 1, &device, "-I\"with space\" -DN=6", NULL, NULL));
  const size_t length = save_binary(built);
  OK(unlink("with space/seven.h"));

  cl_program loaded = from_binary(length, NULL);
  FAILS(clCreateKernel(loaded, "sum", &status), CL_INVALID_PROGRAM_EXECUTABLE);
  OK(clBuildProgram(loaded, 0, NULL, NULL, NULL, NULL));
  cl_uint count = 0;
  OK(clGetKernelInfo(kernel_of(loaded, "sum_all"), CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
  EXPECT(count, 3);
  EXPECT(result_of(kernel_of(loaded, "sum")), 42);
  EXPECT(clBuildProgram(loaded, 0, NULL, NULL, NULL, NULL), CL_INVALID_OPERATION);

  cl_int own_status = 0;
  FAILS(from_binary(length - 1, &own_status), CL_INVALID_BINARY);
  EXPECT(own_status, CL_INVALID_BINARY);
  binary[length / 2] ^= 1;
  FAILS(from_binary(length, NULL), CL_INVALID_BINARY);
}

static const char *sample_path;

static void a_binary_of_version_1_opens(void) {
  FILE *file = fopen(sample_path, "rb");
  cl_program loaded = from_binary(fread(binary, 1, sizeof binary, file), NULL);
  OK(fclose(file));
  OK(clBuildProgram(loaded, 0, NULL, NULL, NULL, NULL));
  EXPECT(result_of(kernel_of(loaded, "sum")), 42);
}

static void units_are_compiled_alone_and_linked(void) {
  cl_program user = from_source("#include \"f.h\"\nkernel void k(global int *out) { *out = f() + N; }");
  cl_program helper = from_source("int f(void) { return N; }");
  OK(clCompileProgram(user, 0, NULL, "-DN=1", 1, (cl_program[]){from_source("int f(void);")}, (const char *[]){"f.h"},
                      NULL, NULL));
  OK(clCompileProgram(helper, 0, NULL, "-DN=20", 0, NULL, NULL, NULL, NULL));
  cl_program library =
      from_binary(save_binary(clLinkProgram(context, 0, NULL, "-create-library", 1, &helper, NULL, NULL, NULL)), NULL);
  EXPECT(result_of(
             kernel_of(clLinkProgram(context, 0, NULL, NULL, 2, (cl_program[]){user, library}, NULL, NULL, NULL), "k")),
         21);

  char log[1024];
  cl_program unlinked = clLinkProgram(context, 0, NULL, NULL, 1, &user, NULL, NULL, &status);
  EXPECT(status, CL_LINK_PROGRAM_FAILURE);
  OK(clGetProgramBuildInfo(unlinked, device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL));
  EXPECT(strstr(log, "'f'") != NULL, 1);
}

static void argument_info_needs_its_option(void) {
  const char *source = "kernel void k(global const unsigned *counts) {}";
  char type[16];
  EXPECT(clGetKernelArgInfo(build(source, ""), 0, CL_KERNEL_ARG_TYPE_NAME, sizeof type, type, NULL),
         CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
  OK(clGetKernelArgInfo(build(source, "-cl-kernel-arg-info"), 0, CL_KERNEL_ARG_TYPE_NAME, sizeof type, type, NULL));
  OK(strcmp(type, "uint*"));
}

static atomic_int notified;

static void CL_CALLBACK notify(cl_program program, void *log) {
  OK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 1024, log, NULL));
  atomic_fetch_add(&notified, 1);
}

static void a_failed_build_has_a_log_and_calls_back(void) {
  char log[1024];
  cl_program program = from_source("\nkernel void k(void) { missing = 1; }");
  EXPECT(clBuildProgram(program, 0, NULL, "-no-such-option", NULL, NULL), CL_INVALID_BUILD_OPTIONS);
  EXPECT(clBuildProgram(program, 0, NULL, NULL, notify, log), CL_BUILD_PROGRAM_FAILURE);
  await_count(&notified, 1);
  EXPECT(strstr(log, ":2:23: error") && strstr(log, "missing"), 1);
}

int main(int argc, char **argv) {
  EXPECT(argc, 2);
  sample_path = argv[1];
  open_device();
  RUN(a_binary_holds_its_kernels_and_its_headers);
  RUN(a_binary_of_version_1_opens);
  RUN(units_are_compiled_alone_and_linked);
  RUN(argument_info_needs_its_option);
  RUN(a_failed_build_has_a_log_and_calls_back);
}
