/** The camera, which stands in for the generated video while it is on. Its pictures never leave the page. */
import { batch, signal } from '@preact/signals';
import { transfer } from 'comlink';
import { FEED_SIZE } from '../project/inputs';
import { ask } from './engine-client';

export const camera = signal<HTMLVideoElement | undefined>(undefined);

/** `onAllowed` is called once the visitor has agreed, as the camera comes on. */
export async function startCamera(onAllowed: () => unknown): Promise<void> {
  if (!navigator.mediaDevices) throw new Error('a browser offers it only to pages served over HTTPS');
  const [width, height] = FEED_SIZE;
  const stream = await navigator.mediaDevices.getUserMedia({ video: { width, height } });
  const video = Object.assign(document.createElement('video'), { srcObject: stream, muted: true, playsInline: true });
  stream.getVideoTracks()[0].addEventListener('ended', stopCamera);
  await video.play();
  stopCamera();
  batch(() => {
    onAllowed();
    camera.value = video;
  });
}

export function stopCamera(): void {
  const stream = camera.peek()?.srcObject as MediaStream | undefined;
  if (!stream) return;
  for (const track of stream.getTracks()) track.stop();
  void ask((engine) => engine.setCamera(undefined));
  camera.value = undefined;
}

/** Hands the engine the present picture, cropped to fill the feed. */
export async function sendCameraPicture(): Promise<void> {
  const video = camera.peek();
  if (!video?.videoWidth) return;
  const [resizeWidth, resizeHeight] = FEED_SIZE;
  const scale = Math.min(video.videoWidth / resizeWidth, video.videoHeight / resizeHeight);
  const [width, height] = [scale * resizeWidth, scale * resizeHeight];
  const [x, y] = [(video.videoWidth - width) / 2, (video.videoHeight - height) / 2];
  const picture = await createImageBitmap(video, x, y, width, height, { resizeWidth, resizeHeight });
  if (camera.peek() === video) await ask((engine) => engine.setCamera(transfer(picture, [picture])));
}
