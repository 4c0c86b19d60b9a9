import { type LanguageTarget, targetLanguage } from '@texelcl/compiler/internal';

/** These concern only the host API, and so have no macro in a kernel. */
const HOST_EXTENSIONS = ['cl_khr_gl_depth_images', 'cl_khr_image2d_from_buffer'];

/** For `DeviceInfo.extensions`. */
export function deviceExtensions(target: LanguageTarget): string[] {
  return [...targetLanguage(target).extensions, ...HOST_EXTENSIONS].sort();
}
