import { ImageDescriptor, SamplerState, Color, LevelLayout, ImageFormat } from './formats';
interface AxisStep {
    readonly coordinate: number;
    readonly size: number;
    readonly position: number;
    readonly indices: readonly number[];
    readonly fraction: number;
}
declare function bytesText(bytes: ArrayLike<number>, separator?: string): string;
interface Cause {
    readonly mistake: MistakeName;
    readonly message: string;
    readonly legal: boolean;
}
interface ColorInterval {
    readonly min: Color;
    readonly max: Color;
}
declare function copyRegion(source: HostImage, from: Location, target: HostImage, to: Location, region: readonly number[]): void;
interface Deviation {
    readonly shiftTexels?: readonly number[];
    readonly shiftLod?: number;
    readonly fraction?: (exact: number) => number;
    readonly border?: Color;
    readonly offsetBytes?: (position: Position, layout: LevelLayout) => number;
    readonly decode?: (offsetBytes: number) => Color;
}
interface Diagnosis {
    readonly verdict: 'correct' | 'legal' | 'undefined' | 'wrong';
    readonly causes: readonly Cause[];
}
declare function diagnosisText({ verdict, causes }: Diagnosis): string;
interface ExplainedLevel extends LevelStep {
    readonly taps: readonly ExplainedTap[];
    readonly neighborhood: readonly {
        readonly texel: readonly number[];
        readonly value: Color;
    }[];
}
interface ExplainedTap extends Tap {
    readonly bytes: readonly number[];
}
declare function explainRead(image: HostImage, read: ImageRead, precision?: Precision): ReadExplanation;
declare function explanationSvg(explanation: ReadExplanation): string;
declare function explanationText(explanation: ReadExplanation): string;
declare function fillRegion(image: HostImage, origin: Location, region: readonly number[], color: ArrayLike<number>): void;
declare function findCauses(image: HostImage, observations: readonly Observation[], { tolerance }?: {
    readonly tolerance?: number;
}): Diagnosis;
declare function findValue(image: HostImage, color: readonly number[], { tolerance, limit }?: {
    readonly tolerance?: number;
    readonly limit?: number;
}): Required<Location>[];
type Gradients = readonly [
    x: readonly number[],
    y: readonly number[]
];
interface Guess {
    readonly message: string;
    readonly weight?: number;
    readonly legal?: boolean;
    readonly misread: (read: ImageRead) => Misreading;
}
interface HostImage {
    readonly descriptor: ImageDescriptor;
    readonly data: Uint8Array;
}
interface ImageRead {
    readonly coord: readonly number[];
    readonly coordType?: 'float' | 'int';
    readonly sampler?: Partial<SamplerState>;
    readonly lod?: number;
    readonly gradients?: Gradients;
    readonly sample?: number;
    readonly kind?: 'f' | 'i' | 'ui' | 'h';
}
declare function isLegalRead(image: HostImage, read: ImageRead, got: ArrayLike<number>, precision?: Precision): boolean;
declare function isSubnormal(value: number, bits?: 16 | 32): boolean;
declare function judgeWrite(format: ImageFormat, color: ArrayLike<number>, got: Uint8Array, { halfRounding }?: {
    readonly halfRounding?: 'rte' | 'rtz';
}): WriteVerdict;
declare function legalInterval(image: HostImage, read: ImageRead, precision?: Precision): ColorInterval;
interface LevelStep {
    readonly level: number;
    readonly weight: number;
    readonly axes: readonly AxisStep[];
    readonly taps: readonly Tap[];
}
interface Location {
    readonly coord: readonly number[];
    readonly level?: number;
    readonly sample?: number;
}
interface Misreading {
    readonly read?: ImageRead;
    readonly deviation?: Deviation;
    readonly after?: (value: Color) => Color;
}
type MistakeName = keyof typeof MISTAKES;
declare const MISTAKES: {
    'flushed-subnormals': (image: HostImage) => Guess[];
    'filter-weights': () => Guess[];
    'border-color': () => Guess[];
    'missing-alpha': ({ descriptor }: HostImage) => Guess[];
    'filter-mode': () => Guess[];
    'half-texel-offset': (image: HostImage) => Guess[];
    'addressing-mode': ({ descriptor }: HostImage) => Guess[];
    normalization: () => Guess[];
    'channel-order': ({ descriptor: { format }, data }: HostImage) => Guess[];
    srgb: (image: HostImage) => Guess[];
    truncation: ({ descriptor }: HostImage) => Guess[];
    'flipped-rows': () => Guess[];
    layer: ({ descriptor }: HostImage) => Guess[];
    level: (image: HostImage) => Guess[];
    pitch: ({ descriptor }: HostImage) => Guess[];
};
interface Observation {
    readonly read: ImageRead;
    readonly got: ArrayLike<number>;
}
declare function pixelOffset(image: ImageDescriptor, { coord, level, sample }: Location): number | undefined;
type Position = [
    x: number,
    y: number,
    slice: number
];
interface Precision {
    readonly coordinateTexels: number;
    readonly weight: number;
    readonly lod: number;
    readonly conversion: number;
    readonly filtering: number;
    readonly filteringCodes: number;
    readonly srgbCodes: number;
}
declare const PRECISION: {
    readonly exact: Precision;
    readonly khronos: Precision;
    readonly hardware: Precision;
};
interface ReadExplanation extends ReadSteps {
    readonly image: ImageDescriptor;
    readonly read: ImageRead;
    readonly levels: readonly ExplainedLevel[];
    readonly legal: ColorInterval;
    readonly undefinedBehavior: readonly UndefinedRead[];
}
declare function readImage(image: HostImage, read: ImageRead): Color;
declare function readRegion(image: HostImage, origin: Location, region: readonly number[]): Uint8Array<ArrayBuffer>;
interface ReadSteps {
    readonly sampler: SamplerState;
    readonly lod: {
        readonly requested: number;
        readonly clamped: number;
    } | undefined;
    readonly layer: number | undefined;
    readonly levels: readonly LevelStep[];
    readonly value: Color;
}
declare function seededImage(descriptor: ImageDescriptor, seed: number, { range }?: {
    readonly range?: number;
}): HostImage & {
    readonly data: Uint8Array<ArrayBuffer>;
};
declare function seededRandom(seed: number): () => number;
interface Tap {
    readonly texel: readonly number[];
    readonly offsetBytes: number | undefined;
    readonly value: Color;
    readonly weight: number;
}
declare function undefinedBehavior(image: HostImage, read: ImageRead): UndefinedRead[];
interface UndefinedRead {
    readonly kind: 'image-format-mismatch' | 'linear-integer-read' | 'integer-coordinate-sampler' | 'unnormalized-repeat' | 'unnormalized-mipmap' | 'non-finite-coordinate' | 'non-finite-texel' | 'address-none-outside' | 'image-read-outside';
    readonly message: string;
}
declare function vectorText(values: ArrayLike<number>): string;
declare function writeImage(image: HostImage, at: Location, color: ArrayLike<number>): boolean;
interface WriteVerdict {
    readonly legal: boolean;
    readonly expected: Uint8Array;
    readonly errorCodes: readonly number[];
}
export {
    PRECISION,
    bytesText,
    copyRegion,
    diagnosisText,
    explainRead,
    explanationSvg,
    explanationText,
    fillRegion,
    findCauses,
    findValue,
    isLegalRead,
    isSubnormal,
    judgeWrite,
    legalInterval,
    pixelOffset,
    readImage,
    readRegion,
    seededImage,
    seededRandom,
    undefinedBehavior,
    vectorText,
    writeImage
};
export type {
    AxisStep,
    Cause,
    ColorInterval,
    Diagnosis,
    ExplainedLevel,
    ExplainedTap,
    Gradients,
    HostImage,
    ImageRead,
    Location,
    MistakeName,
    Observation,
    Precision,
    ReadExplanation,
    UndefinedRead,
    WriteVerdict
};
