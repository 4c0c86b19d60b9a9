import { FilePlus2, FolderOpen } from 'lucide-preact';
import type { JSX } from 'preact';
import { BLANK_EXAMPLE, GALLERY } from '../project/gallery';
import { takeFiles } from '../state/dropped-files';
import { FileButton } from '../ui/file-button';
import { ProjectList } from './project-list';

const THUMBNAILS = import.meta.glob<string>('../../../../examples/gallery/thumbnails/*.webp', {
  eager: true,
  import: 'default',
});

export function GalleryPage(): JSX.Element {
  return (
    <main class="page" tabIndex={-1}>
      <header class="page-head">
        <div>
          <h1>Gallery</h1>
          <p>Plain OpenCL C, as a vendor’s driver would take it. Open one, change it, and click a pixel.</p>
        </div>
        <div class="line">
          <FileButton
            label="Open a folder"
            icon={FolderOpen}
            terse="narrow"
            takes="folder"
            onChoose={(files) => void takeFiles(files)}
          />
          <a class="button primary" href={`#/example/${BLANK_EXAMPLE.id}`}>
            <FilePlus2 size={15} aria-hidden /> New kernel
          </a>
        </div>
      </header>
      <ProjectList />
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
