/**
 * The part of @texelcl/emscripten that reaches into Emscripten's own runtime. It is in the language of Emscripten's
 * libraries: JavaScript with a preprocessor. The build adds one function after it for each entry point of the C API.
 */

#if !ASYNCIFY
#error "texelcl: OpenCL's blocking calls need -sJSPI or -sASYNCIFY. Link with the flags that 'texelcl emcc-flags' prints"
#endif
#if PROXY_TO_PTHREAD
#error "texelcl: OpenCL works only on the main thread. Link without -sPROXY_TO_PTHREAD"
#endif
#if MEMORY64
#error "texelcl: the device has 32-bit addresses, and so must the program. Link without -sMEMORY64"
#endif
#if !WASM_BIGINT
#error "texelcl: OpenCL's 64-bit flags need -sWASM_BIGINT"
#endif

addToLibrary({
  $texelcl__deps: ['$texelclProgram'],
  $texelcl__postset: 'texelclOpen()',
  $texelcl: '=new texelclLibrary.Binding(texelclProgram())',

  // See src/linked/program.ts.
  $texelclProgram__deps: ['$addFunction', '$callUserCallback', '$texelclOpen', '$Asyncify', 'memalign', 'free', 'write'],
  $texelclProgram: () => {
    let drawImageAddress;
    return {
      heap: () => HEAPU8,
      allocate: (alignment, length) => _memalign(alignment, length) >>> 0,
      free: (address) => _free(address),
      call: (pointer, args) =>
        callUserCallback(() => {
          if (args.length == 2) {{{ makeDynCall('vpp', 'pointer') }}}(...args);
          else if (args.length == 3) {{{ makeDynCall('vpip', 'pointer') }}}(...args);
          else {{{ makeDynCall('vpppp', 'pointer') }}}(...args);
        }),
      print: (address, length) => _write(1, address, length),
      warn: (line) => err(line),
      // A program that opens no file has no file system.
      readFile: (path) => (typeof FS == 'undefined' ? undefined : FS.readFile(path)),
      canvas: () => Module['canvas'],
      drawImageAddress: () =>
        (drawImageAddress ??= addFunction((...args) => texelcl.drawImage(...args.map((each) => each >>> 0)), 'ipppipp')),
#if ASYNCIFY == 1
      isAsleep: () => Boolean(Asyncify.currData),
#else
      isAsleep: () => false,
#endif
#if PTHREADS
      isMainThread: !ENVIRONMENT_IS_PTHREAD,
#elif WASM_WORKERS
      isMainThread: !ENVIRONMENT_IS_WASM_WORKER,
#else
      isMainThread: true,
#endif
    };
  },

  // The device opens before the program starts, so that no query ever waits.
  $texelclOpen: () => {
    if (!texelclProgram().isMainThread) return;
    addRunDependency('texelcl');
    texelcl.open(Module['texelcl'] ?? {}).then(() => removeRunDependency('texelcl'));
  },

#if ASYNCIFY == 1
  // Asyncify wakes a function by calling it again, with no arguments that mean anything.
  $texelclWait__deps: ['$Asyncify'],
  $texelclWait: (call) => {
    const result = Asyncify.state == Asyncify.State.Rewinding ? undefined : call();
    return typeof result == 'number' ? result : Asyncify.handleAsync(() => result);
  },
#else
  $texelclWait__deps: ['$Asyncify'],
  $texelclWait: (name, types, call) =>
    texelclLibrary.suspendingWhenNeeded(types, call, Asyncify.handleAsync, () => texelcl.reportRefusedWait(name)),
#endif

  clEnqueueDrawImageTEXELCL__deps: ['$texelcl'],
  clEnqueueDrawImageTEXELCL__sig: 'ipppipp',
  clEnqueueDrawImageTEXELCL: (queue, image, selector, count, list, event) =>
    texelcl.drawImage(queue >>> 0, image >>> 0, selector >>> 0, count >>> 0, list >>> 0, event >>> 0),
});
