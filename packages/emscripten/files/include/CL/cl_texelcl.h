/* cl_texelcl_canvas: shows an image on a canvas of the page. A device lists it only where there can be one. */
#ifndef OPENCL_CL_TEXELCL_H
#define OPENCL_CL_TEXELCL_H

#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

#define cl_texelcl_canvas 1

/*
 * Resizes a canvas to a 2D image and shows the image on it, with row 0 at the top. On WebGPU the pixels stay on the GPU.
 * `canvas` is a CSS selector, such as "#view". NULL means Module.canvas, or else the page's first canvas.
 */
typedef cl_int(CL_API_CALL *clEnqueueDrawImageTEXELCL_fn)(cl_command_queue queue, cl_mem image, const char *canvas,
                                                          cl_uint num_events, const cl_event *events, cl_event *event);

extern CL_API_ENTRY cl_int CL_API_CALL clEnqueueDrawImageTEXELCL(cl_command_queue queue, cl_mem image, const char *canvas,
                                                                 cl_uint num_events, const cl_event *events,
                                                                 cl_event *event);

#ifdef __cplusplus
}
#endif

#endif
