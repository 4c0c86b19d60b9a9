"""pyopencl's arrays, reductions, scans, sorts and images. It has no fallback."""
import numpy as np
import pyopencl as cl
import pyopencl.array as arrays
from pyopencl import algorithm, clmath, clrandom, reduction, scan

from cases import run_cases

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
random = np.random.RandomState(1)
floats = arrays.to_device(queue, random.rand(50_001).astype('f4'))
ints = arrays.to_device(queue, random.randint(0, 1000, 50_001).astype('i4'))


def own_reduction():
    kernel = reduction.ReductionKernel(context, 'i4', neutral='0', reduce_expr='a ^ b', map_expr='x[i] * 31',
                                       arguments='int *x')
    return kernel(ints)


def segmented_scan():
    result = arrays.empty_like(ints)
    scan.GenericScanKernel(context, 'i4', arguments='int *x, int *out', input_expr='x[i]',
                           scan_expr='across_seg_boundary ? b : a + b', neutral='0', is_segment_start_expr='x[i] < 5',
                           output_statement='out[i] = item;')(ints, result)
    return result


def radix_sort():
    (result,), _ = algorithm.RadixSort(context, 'int *x', key_expr='x[i]', sort_arg_names=['x'])(ints, key_bits=10)
    return result


def images():
    source = cl.image_from_array(context, random.rand(40, 50, 4).astype('f4'), 4)
    target = cl.Image(context, cl.mem_flags.WRITE_ONLY, source.format, shape=(80, 64))
    sampler = cl.Sampler(context, True, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST)
    cl.Program(context, '''
        kernel void enlarge(read_only image2d_t src, sampler_t sampler, write_only image2d_t dst) {
          int2 at = (int2)(get_global_id(0), get_global_id(1));
          write_imagef(dst, at, read_imagef(src, sampler, (convert_float2(at) + 0.3f) / (float2)(80, 64)));
        }''').build().enlarge(queue, (80, 64), None, source, sampler, target)
    pixels = np.empty((64, 80, 4), 'f4')
    cl.enqueue_copy(queue, pixels, target, origin=(0, 0), region=(80, 64))
    return pixels


def user_event():
    gate = cl.UserEvent(context)
    result = floats.copy()
    result.add_event(gate)
    result = result * 2
    gate.set_status(cl.command_execution_status.COMPLETE)
    return result


run_cases({
    'arithmetic': lambda: 2 * floats + floats ** 2 / (floats + 1),
    'math': lambda: clmath.sin(floats) * clmath.exp(floats),
    'slices': lambda: floats[1024:30_000] - floats[2048:31_024],
    'take': lambda: arrays.take(floats, ints),
    'sum': lambda: arrays.sum(floats),
    'dot': lambda: arrays.dot(floats, floats),
    'max': lambda: arrays.max(ints),
    'own_reduction': own_reduction,
    'cumsum': lambda: arrays.cumsum(ints),
    'segmented_scan': segmented_scan,
    'radix_sort': radix_sort,
    'random': lambda: clrandom.PhiloxGenerator(context, seed=1).uniform(queue, 10_000, 'f4'),
    'images': images,
    'user_event': user_event,
}, lambda result: result.get() if isinstance(result, arrays.Array) else result)
