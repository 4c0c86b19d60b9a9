/**
 * The operations whose kernels make the benchmark's wider group: all of FFmpeg 5.1's OpenCL filters that have kernels
 * of their own, and common OpenCV 4.6 calls. docs/performance.md has the rule by which their launches are chosen.
 */

export interface Operation {
  readonly name: string;
  /** The program and its arguments. `noise` is a file of seeded bytes, enough for any picture of that side. */
  command(side: number, noise: string): string[];
  /** Set where its only kernel is too slow to wait for on a software device. */
  readonly hasOneKernel?: boolean;
}

function ffmpeg(name: string, filter: string, ...formats: string[]): Operation {
  const inputs = formats.length > 0 ? formats : ['yuv420p'];
  const uploads = inputs.map((_, index) => `[${index}]${name === 'tonemap' ? HDR : ''}hwupload[in${index}];`);
  const graph = `${uploads.join('')}${inputs.map((_, index) => `[in${index}]`).join('')}${filter}`;
  return {
    name,
    command: (side, noise) => [
      ...'ffmpeg -nostdin -v error -init_hw_device opencl=cl:0.0 -filter_hw_device cl'.split(' '),
      ...inputs.flatMap((format) => ['-f', 'rawvideo', '-pix_fmt', format, '-s', `${side}x${side}`, '-i', noise]),
      ...['-filter_complex', graph, '-frames:v', '1', '-c:v', 'wrapped_avframe', '-f', 'null', '-'],
    ],
  };
}

const HDR = 'setparams=color_primaries=bt2020:color_trc=smpte2084:colorspace=bt2020nc,';

const PYTHON_PRELUDE = `import sys, cv2, numpy as np
side = int(sys.argv[1])
noise = lambda *shape: np.fromfile(sys.argv[2], 'u1', int(np.prod(shape))).reshape(shape)
grey = lambda: cv2.UMat(noise(side, side))
colour = lambda: cv2.UMat(noise(side, side, 3))
real = lambda: cv2.UMat(noise(side, side).astype('f4') / 256)
ramp = lambda: cv2.UMat(np.tile(np.arange(side, dtype='f4') * 0.9 + 0.3, (side, 1)))
`;

function opencv(name: string, call: string, hasOneKernel = false): Operation {
  const script = `${PYTHON_PRELUDE}result = cv2.${call}\ncv2.ocl.finish()`;
  return { name, hasOneKernel, command: (side, noise) => ['/usr/bin/python3', '-c', script, String(side), noise] };
}

export const OPERATIONS: readonly Operation[] = [
  ffmpeg('avgblur', 'avgblur_opencl=3'),
  ffmpeg('colorkey', 'colorkey_opencl=green:0.3:0.1', 'rgba'),
  ffmpeg('convolution', "convolution_opencl='0 -1 0 -1 5 -1 0 -1 0'"),
  ffmpeg('deshake', 'deshake_opencl', 'rgba'),
  ffmpeg('dilation', 'dilation_opencl'),
  ffmpeg('erosion', 'erosion_opencl'),
  ffmpeg('nlmeans', 'nlmeans_opencl'),
  ffmpeg('overlay', 'overlay_opencl', 'yuv420p', 'yuva420p'),
  ffmpeg('pad', 'pad_opencl=iw+64:ih+64:32:32'),
  ffmpeg('prewitt', 'prewitt_opencl'),
  ffmpeg('remap', 'remap_opencl', 'yuv444p', 'gray16le', 'gray16le'),
  ffmpeg('roberts', 'roberts_opencl'),
  ffmpeg('sobel', 'sobel_opencl'),
  ffmpeg('tonemap', 'tonemap_opencl=tonemap=hable:t=bt709:format=nv12', 'p010le'),
  ffmpeg('transpose', 'transpose_opencl'),
  ffmpeg('unsharp', 'unsharp_opencl'),
  ffmpeg('xfade', 'xfade_opencl=duration=1:offset=0', 'yuv420p', 'yuv420p'),

  opencv('cv-add', 'add(colour(), colour())'),
  opencv('cv-addWeighted', 'addWeighted(colour(), 0.3, colour(), 0.7, 5)'),
  opencv('cv-compare', 'compare(grey(), cv2.UMat(noise(side, side).T.copy()), cv2.CMP_GT)'),
  opencv('cv-exp', 'exp(real())'),
  opencv('cv-LUT', 'LUT(colour(), cv2.UMat(noise(1, 256)))'),
  opencv('cv-transpose', 'transpose(grey())'),
  opencv('cv-flip', 'flip(colour(), 1)'),
  opencv('cv-not', 'bitwise_not(cv2.UMat(grey(), [1, side - 2], [1, side - 2]))'),
  opencv('cv-sum', 'sumElems(grey())'),
  opencv('cv-minMaxLoc', 'minMaxLoc(real())'),
  opencv('cv-reduce', 'reduce(real(), 0, cv2.REDUCE_SUM)'),
  opencv('cv-gemm', 'gemm(real(), real(), 1, real(), 1)', true),
  opencv('cv-dft', 'dft(real(), flags=cv2.DFT_COMPLEX_OUTPUT)'),
  opencv('cv-hsv', 'cvtColor(colour(), cv2.COLOR_BGR2HSV)'),
  opencv('cv-lab', 'cvtColor(colour(), cv2.COLOR_BGR2Lab)'),
  opencv('cv-threshold', 'threshold(grey(), 99, 255, cv2.THRESH_BINARY)'),
  opencv('cv-resize', 'resize(colour(), None, fx=0.75, fy=0.75)'),
  opencv('cv-warpAffine', 'warpAffine(colour(), cv2.getRotationMatrix2D((side / 2, side / 2), 17, 1), (side, side))'),
  opencv('cv-remap', 'remap(colour(), ramp(), ramp(), cv2.INTER_LINEAR)'),
  opencv('cv-GaussianBlur', 'GaussianBlur(colour(), (7, 7), 1.5)'),
  opencv('cv-blur', 'blur(grey(), (5, 5))'),
  opencv('cv-medianBlur', 'medianBlur(grey(), 3)'),
  opencv('cv-bilateral', 'bilateralFilter(grey(), 9, 40, 3)'),
  opencv('cv-filter2D', "filter2D(grey(), -1, noise(5, 5).astype('f4') / 3200)"),
  opencv('cv-Sobel', 'Sobel(grey(), cv2.CV_16S, 1, 0)'),
  opencv('cv-erode', "erode(grey(), np.ones((3, 3), 'u1'))"),
  opencv('cv-pyrDown', 'pyrDown(colour())'),
  opencv('cv-Canny', 'Canny(grey(), 300, 600)'),
  opencv('cv-equalizeHist', 'equalizeHist(grey())'),
  opencv('cv-CLAHE', 'createCLAHE().apply(grey())'),
  opencv('cv-integral', 'integral(grey())'),
  opencv('cv-cornerHarris', 'cornerHarris(grey(), 2, 3, 0.04)'),
  opencv('cv-matchTemplate', 'matchTemplate(grey(), cv2.UMat(noise(12, 12)), cv2.TM_CCORR)', true),
  opencv('cv-nlMeans', 'fastNlMeansDenoising(grey())'),
  opencv('cv-Farneback', 'calcOpticalFlowFarneback(grey(), grey(), None, 0.5, 1, 15, 1, 5, 1.1, 0)'),
];
