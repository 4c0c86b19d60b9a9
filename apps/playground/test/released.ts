/** Work and links that version 0.1.0 of the playground saved, and what each should show. */
import samples from './data/version-1.json';

export const RELEASED = samples;

/** The latest first. */
export const RELEASED_TITLES = ['raw', 'flat', 'Histogram equalisation', 'Doubled'];

/** The colour of the first pixel. `two.png` starts with (10, 20, 30), and `flat` halves a grey of 0.8. */
export const RELEASED_COLOURS = { raw: [255, 255, 255], flat: [102, 102, 102], Doubled: [20, 40, 60] };

/** A script for a page of the site's origin, which leaves its storage as that version did. */
export const STORE_RELEASED_WORK = `(async ({ localStorage: texts, pictures }) => {
  for (const [key, text] of Object.entries(texts)) localStorage.setItem(key, text);
  const opening = indexedDB.open('keyval-store');
  opening.onupgradeneeded = () => opening.result.createObjectStore('keyval');
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const writing = opening.result.transaction('keyval', 'readwrite');
  for (const [key, base64] of Object.entries(pictures)) {
    writing.objectStore('keyval').put(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)), key);
  }
  await new Promise((resolve) => (writing.oncomplete = resolve));
  opening.result.close();
})(${JSON.stringify(samples)})`;
