import { useComputed } from '@preact/signals';

/** As `useComputed`, for plain data. The component is drawn again only when the contents change, not for each copy. */
export function useComputedData<Data>(compute: () => Data): Data {
  const json = useComputed(() => JSON.stringify({ data: compute() }));
  return JSON.parse(json.value).data;
}
