"""OpenCV operations on UMat. OpenCV falls back in silence, so the driver's log must show launches for each."""
import cv2
import numpy as np

from cases import run_cases

assert cv2.ocl.useOpenCL(), 'OpenCV found no device'

SIDE = 256
random = np.random.RandomState(1)
y, x = np.mgrid[:SIDE, :SIDE].astype('f4')


def picture(shift):
    waves = 128 + 70 * np.sin((x + shift) / 9) * np.cos(y / 13) + 40 * ((x + shift) // 32 % 2)
    return (waves + random.normal(0, 4, waves.shape)).clip(0, 255).astype('u1')


pictures = [picture(shift) for shift in (0, 2, 20)]
grey, moved = cv2.UMat(pictures[0]), cv2.UMat(pictures[1])
color = cv2.UMat(np.dstack(pictures))
real = cv2.UMat(pictures[0].astype('f4') / 255)
kernel = np.ones((5, 5), 'f4') / 25

run_cases({
    'add': lambda: cv2.add(grey, moved),
    'addWeighted': lambda: cv2.addWeighted(color, 0.3, color, 0.4, 7),
    'compare': lambda: cv2.compare(grey, moved, cv2.CMP_GT),
    'exp': lambda: cv2.exp(real),
    'LUT': lambda: cv2.LUT(grey, cv2.UMat(np.arange(256, dtype='u1')[::-1].copy())),
    'transpose': lambda: cv2.transpose(color),
    'flip': lambda: cv2.flip(color, 1),
    'bitwise_not': lambda: cv2.bitwise_not(cv2.UMat(grey, (3, 200), (5, 131))),
    'sumElems': lambda: cv2.sumElems(color),
    'minMaxLoc': lambda: cv2.minMaxLoc(real)[:2],
    'reduce': lambda: cv2.reduce(real, 0, cv2.REDUCE_SUM),
    'gemm': lambda: cv2.gemm(real, real, 1, real, 1),
    'dft': lambda: cv2.dft(real, flags=cv2.DFT_COMPLEX_OUTPUT),
    'cvtColor_HSV': lambda: cv2.cvtColor(color, cv2.COLOR_BGR2HSV),
    'cvtColor_Lab': lambda: cv2.cvtColor(color, cv2.COLOR_BGR2Lab),
    'threshold': lambda: cv2.threshold(grey, 128, 255, cv2.THRESH_BINARY)[1],
    'resize': lambda: cv2.resize(color, (333, 190)),
    'warpAffine': lambda: cv2.warpAffine(color, cv2.getRotationMatrix2D((128, 128), 17, 1.1), (SIDE, SIDE)),
    'remap': lambda: cv2.remap(grey, cv2.UMat(x + 3 * np.sin(y / 7)), cv2.UMat(y), cv2.INTER_LINEAR),
    'GaussianBlur': lambda: cv2.GaussianBlur(color, (7, 7), 1.5),
    'blur': lambda: cv2.blur(grey, (5, 5)),
    'medianBlur': lambda: cv2.medianBlur(grey, 5),
    'bilateralFilter': lambda: cv2.bilateralFilter(grey, 7, 30, 3),
    'filter2D': lambda: cv2.filter2D(real, -1, kernel),
    'Sobel': lambda: cv2.Sobel(grey, cv2.CV_32F, 1, 0),
    'erode': lambda: cv2.erode(grey, np.ones((3, 3), 'u1')),
    'pyrDown': lambda: cv2.pyrDown(color),
    # With two thresholds, its work-groups race to follow weak edges, and no two drivers agree on every pixel.
    'Canny': lambda: cv2.Canny(grey, 80, 80),
    'equalizeHist': lambda: cv2.equalizeHist(grey),
    'CLAHE': lambda: cv2.createCLAHE(2, (8, 8)).apply(grey),
    'integral': lambda: cv2.integral(grey),
    'cornerHarris': lambda: cv2.cornerHarris(grey, 3, 3, 0.04),
    'matchTemplate': lambda: cv2.matchTemplate(grey, cv2.UMat(pictures[0][40:56, 60:76].copy()), cv2.TM_CCORR_NORMED),
    'fastNlMeansDenoising': lambda: cv2.fastNlMeansDenoising(grey, None, 10, 5, 11),
    'calcOpticalFlowFarneback': lambda: cv2.calcOpticalFlowFarneback(grey, moved, None, 0.5, 2, 15, 2, 5, 1.1, 0),
}, lambda result: result.get() if isinstance(result, cv2.UMat) else result)
