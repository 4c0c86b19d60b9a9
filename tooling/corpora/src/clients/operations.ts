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
rgba = lambda: cv2.UMat(noise(side, side, 4))
deep = lambda: cv2.UMat(noise(side, side, 2).view('u2'))
pairs = lambda: cv2.UMat(noise(side, side, 2).astype('f4') / 256)
slant = np.array([[1, 0.1, 3], [0.05, 0.9, 2], [1e-5, 2e-5, 1]])
ramp = lambda: cv2.UMat(np.tile(np.arange(side, dtype='f4') * 0.9 + 0.3, (side, 1)))
`;

function opencv(name: string, call: string, hasOneKernel = false): Operation {
  const script = `${PYTHON_PRELUDE}result = cv2.${call}\ncv2.ocl.finish()`;
  return { name, hasOneKernel, command: (side, noise) => ['/usr/bin/python3', '-c', script, String(side), noise] };
}

export const COMMON_OPERATIONS: readonly Operation[] = [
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

/** More of OpenCV. Two in three of their cases are set aside, which makes about a third of all. */
export const FURTHER_OPERATIONS: readonly Operation[] = [
  opencv('cv-luv', 'cvtColor(colour(), cv2.COLOR_BGR2Luv)'),
  opencv('cv-hls', 'cvtColor(colour(), cv2.COLOR_BGR2HLS)'),
  opencv('cv-xyz', 'cvtColor(colour(), cv2.COLOR_BGR2XYZ)'),
  opencv('cv-ycrcb', 'cvtColor(colour(), cv2.COLOR_BGR2YCrCb)'),
  opencv('cv-grey', 'cvtColor(colour(), cv2.COLOR_BGR2GRAY)'),
  opencv('cv-rgba', 'cvtColor(colour(), cv2.COLOR_BGR2RGBA)'),
  opencv('cv-565', 'cvtColor(colour(), cv2.COLOR_BGR2BGR565)'),
  opencv('cv-i420', 'cvtColor(colour(), cv2.COLOR_BGR2YUV_I420)'),
  opencv('cv-fromNv12', 'cvtColor(cv2.UMat(noise(side * 3 // 2, side)), cv2.COLOR_YUV2BGR_NV12)'),
  opencv('cv-fromYuy2', 'cvtColor(cv2.UMat(noise(side, side, 2)), cv2.COLOR_YUV2BGR_YUY2)'),
  opencv('cv-premultiply', 'cvtColor(rgba(), cv2.COLOR_RGBA2mRGBA)'),
  opencv('cv-perspective', 'warpPerspective(colour(), slant, (side, side))'),
  opencv('cv-cubicWarp', 'warpPerspective(real(), slant, (side, side), flags=cv2.INTER_CUBIC)'),
  opencv('cv-nearestWarp', 'warpAffine(rgba(), slant[:2], (side, side), flags=cv2.INTER_NEAREST)'),
  opencv('cv-area', 'resize(rgba(), None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA)'),
  opencv('cv-halve', 'resize(colour(), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)'),
  opencv('cv-nearest', 'resize(grey(), None, fx=1.25, fy=1.25, interpolation=cv2.INTER_NEAREST)'),
  opencv('cv-resize16', 'resize(deep(), None, fx=0.8, fy=0.8)'),
  opencv('cv-pyrUp', 'pyrUp(cv2.UMat(noise(side // 2, side // 2, 3)))'),
  opencv('cv-Laplacian', 'Laplacian(real(), -1, ksize=5)'),
  opencv('cv-Scharr', 'Scharr(real(), -1, 1, 0)'),
  opencv('cv-sqrBox', 'sqrBoxFilter(grey(), cv2.CV_32F, (7, 7))'),
  opencv('cv-median5', 'medianBlur(colour(), 5)'),
  opencv('cv-gradient', "morphologyEx(colour(), cv2.MORPH_GRADIENT, np.ones((5, 7), 'u1'))"),
  opencv('cv-minEigen', 'cornerMinEigenVal(real(), 3)'),
  opencv('cv-preCorner', 'preCornerDetect(real(), 3)'),
  opencv('cv-integral2', 'integral2(grey(), sqdepth=cv2.CV_32F)'),
  opencv('cv-normalize', 'normalize(grey(), None, 0, 9, cv2.NORM_MINMAX, cv2.CV_32F)'),
  opencv('cv-countNonZero', 'countNonZero(grey())'),
  opencv('cv-inRange', 'inRange(colour(), (20, 20, 20), (200, 200, 200))'),
  opencv('cv-cartToPolar', 'cartToPolar(real(), ramp())'),
  opencv('cv-polarToCart', 'polarToCart(ramp(), real())'),
  opencv('cv-pow', 'pow(real(), 2.5)'),
  opencv('cv-divide', 'divide(colour(), colour(), scale=99)'),
  opencv('cv-scaleAdd', 'scaleAdd(real(), 0.3, ramp())'),
  opencv('cv-scaleAbs', 'convertScaleAbs(real(), alpha=300)'),
  opencv('cv-masked', 'add(colour(), colour(), colour(), grey())'),
  opencv('cv-extract', 'extractChannel(rgba(), 2)'),
  opencv('cv-merge', 'merge([grey(), grey(), grey()])'),
  opencv('cv-rotate', 'rotate(colour(), cv2.ROTATE_90_CLOCKWISE)'),
  opencv('cv-border', 'copyMakeBorder(colour(), 5, 5, 5, 5, cv2.BORDER_REFLECT)'),
  opencv('cv-spectrums', 'mulSpectrums(pairs(), pairs(), 0)'),
  opencv('cv-rowMax', 'reduce(real(), 1, cv2.REDUCE_MAX)'),
  opencv('cv-backProject', "calcBackProject([grey()], [0], cv2.UMat(noise(256, 1).astype('f4')), [0, 256], 1)"),
  opencv('cv-accumulate', 'accumulateWeighted(grey(), real(), 0.3)'),
  opencv('cv-blend', 'blendLinear(colour(), colour(), real(), ramp())'),
  opencv('cv-background', 'createBackgroundSubtractorMOG2().apply(grey())'),
  opencv('cv-FAST', 'FastFeatureDetector_create(99).detect(grey())'),
];
