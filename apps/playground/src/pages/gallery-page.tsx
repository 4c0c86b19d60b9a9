import { FilePlus2, History } from 'lucide-preact';
import type { JSX } from 'preact';
import { BLANK_EXAMPLE, GALLERY } from '../project/gallery';
import { openProject, shelf } from '../state/workspace';
import { Button } from '../ui/controls';

const THUMBNAILS = import.meta.glob<string>('../../../../examples/gallery/thumbnails/*.webp', {
  eager: true,
  import: 'default',
});

export function GalleryPage(): JSX.Element {
  return (
    <main class="page">
      <header class="page-head">
        <div>
          <h1>Gallery</h1>
          <p>Plain OpenCL C, as a vendor’s driver would take it. Open one, change it, and click a pixel.</p>
        </div>
        <a class="button primary" href={`#/example/${BLANK_EXAMPLE.id}`}>
          <FilePlus2 size={15} aria-hidden /> New kernel
        </a>
      </header>
      {shelf.value.length > 0 && (
        <section class="shelf" aria-label="Your earlier work">
          <h2>Your earlier work</h2>
          {shelf.value.map((project) => (
            <Button
              key={project}
              label={project.title}
              icon={History}
              onClick={() => {
                openProject(project, { isEdited: true });
                location.hash = '#/editor';
              }}
            />
          ))}
        </section>
      )}
      <ul class="gallery">
        {GALLERY.map(({ id, project, summary, tags }) => (
          <li key={id}>
            <a href={`#/example/${id}`}>
              <img
                src={THUMBNAILS[`../../../../examples/gallery/thumbnails/${id}.webp`]}
                alt=""
                width={560}
                height={350}
                loading="lazy"
              />
              <h2>{project.title}</h2>
              <p>{summary}</p>
              <p class="tags">
                {tags.map((tag) => (
                  <span key={tag} class={tag === 'live' ? 'live' : undefined}>
                    {tag}
                  </span>
                ))}
              </p>
            </a>
          </li>
        ))}
      </ul>
    </main>
  );
}
