/** The `get_image_*` functions (OpenCL C, "Built-in Image Query Functions"). Sizes are those of the base level. */
import type { ImageField } from '../../ir/nodes';
import { typeName } from '../gentype';
import type { BuiltinOverload, BuiltinTable } from '../overload';
import { KERNEL_IMAGES, type KernelImage } from './image-types';

export function imageQueries(): BuiltinTable {
  const field =
    (name: ImageField, has: (image: KernelImage) => boolean = () => true, result = 'int') =>
    (): BuiltinOverload[] =>
      KERNEL_IMAGES.filter(has).map((image) => query(image, result, `__image_${name}(image)`));
  return {
    get_image_width: field('width'),
    get_image_height: field('height', ({ axes }) => axes.length > 1),
    get_image_depth: field('depth', ({ axes }) => axes.length > 2),
    get_image_array_size: field('array_size', ({ array }) => array, 'size_t'),
    get_image_channel_data_type: field('type'),
    get_image_channel_order: field('order'),
    get_image_num_samples: field('samples', ({ multisample }) => multisample),
    get_image_num_mip_levels: field('levels', ({ mipmapped }) => mipmapped),
    get_image_dim: () =>
      KERNEL_IMAGES.filter(({ axes }) => axes.length > 1).map((image) => {
        const result = typeName('int', image.gradientLanes);
        const sizes = [...image.axes.map(({ size }) => `__image_${size}(image)`), '0'].slice(0, image.gradientLanes);
        return query(image, result, `(${result})(${sizes.join(', ')})`);
      }),
  };
}

function query(image: KernelImage, result: string, value: string): BuiltinOverload {
  return { result, parameters: [`${image.type} image`], body: () => `return ${value};` };
}
