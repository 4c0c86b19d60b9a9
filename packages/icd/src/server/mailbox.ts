/** The server's side of one request: reading its calls, reaching the program's memory meanwhile, and replying. */
import { readSync, writeSync } from 'node:fs';
import { type CallResult, ENTRY_POINTS, type EntryPointName } from '@texelcl/c-api';
import { AT, CALL_NAMES, DESCRIPTOR, FIELD, REPLY, SIZE } from '../wire';
import { exitAtOnce, type SharedMemory } from './system';

const ARGUMENT_COUNTS = CALL_NAMES.map((name) => ENTRY_POINTS[name].parameters.length);

/** How many doubles hold this many bytes. */
const numbersFor = (bytes: number): number => Math.ceil(bytes / 8);

export class Mailbox {
  /** The inputs of the call that is being made: where the first lies, as an index of doubles, and how many there are. */
  #firstInput = 0;
  #inputCount = 0;
  #outputBytes = 0;

  constructor(private readonly memory: SharedMemory) {}

  /** Makes each call of the request, and gives the result of the last. */
  makeCalls<Result>(call: (name: EntryPointName, args: number[]) => Result): Result {
    const { numbers, fields } = this.memory;
    const end = (AT.REQUEST + fields[FIELD.REQUEST_BYTES]) / 8;
    for (let at = AT.REQUEST / 8; ; ) {
      const number = numbers[at++];
      const args: number[] = [];
      while (args.length < ARGUMENT_COUNTS[number]) args.push(numbers[at++]);
      this.#inputCount = numbers[at++];
      this.#firstInput = at;
      for (let index = 0; index < this.#inputCount; index++) at += 2 + numbersFor(numbers[at + 1]);
      const result = call(CALL_NAMES[number], args);
      if (at >= end) return result;
    }
  }

  read(address: number, length: number): Uint8Array {
    const sent = this.#inputAt(address);
    if (sent && sent.length >= length) return sent.length === length ? sent : sent.subarray(0, length);
    this.#ask(REPLY.SEND, address, length);
    return receive(length);
  }

  readString(address: number): Uint8Array {
    const sent = this.#inputAt(address);
    if (sent?.includes(0)) return sent.subarray(0, sent.indexOf(0));
    this.#ask(REPLY.SEND_STRING, address, 0);
    return receive(receiveNumber());
  }

  write(address: number, bytes: Uint8Array): void {
    const { numbers } = this.memory;
    const at = AT.OUTPUTS + this.#outputBytes;
    const taken = 8 * (2 + numbersFor(bytes.length));
    if (this.#outputBytes + taken <= SIZE.OUTPUTS) {
      numbers[at / 8] = address;
      numbers[at / 8 + 1] = bytes.length;
      this.memory.bytes.set(bytes, at + 16);
      this.#outputBytes += taken;
      return;
    }
    this.#ask(REPLY.RECEIVE, address, bytes.length);
    for (let done = 0; done < bytes.length; ) done += writeSync(DESCRIPTOR.EXCHANGE, bytes, done);
    receive(1);
  }

  allocate(length: number): number {
    this.#ask(REPLY.ALLOCATE, 0, length);
    return receiveNumber();
  }

  /** Without a result, that will come through `answerLater`, which is to be given the waiter that this returns. */
  reply(result: CallResult | undefined): number {
    const { fields } = this.memory;
    const waiter = fields[FIELD.WAITER];
    fields[FIELD.REPLY] = result ? REPLY.DONE : REPLY.LATER;
    fields[FIELD.STATUS] = result?.status ?? 0;
    fields[FIELD.VALUE] = result?.value ?? 0;
    fields[FIELD.OUTPUT_BYTES] = this.#outputBytes;
    this.#outputBytes = 0;
    this.memory.post(AT.REPLIED);
    return waiter;
  }

  answerLater(waiter: number, { status, value }: CallResult): void {
    const at = AT.WAITERS + waiter * SIZE.WAITER;
    this.memory.numbers.set([status, value], (at + SIZE.SEMAPHORE) / 8);
    this.memory.post(at);
  }

  /** What was sent along of the program's memory, from this address on. */
  #inputAt(address: number): Uint8Array | undefined {
    const { numbers, bytes } = this.memory;
    for (let index = 0, at = this.#firstInput; index < this.#inputCount; index++) {
      const offset = address - numbers[at];
      const length = numbers[at + 1];
      const start = 8 * (at + 2);
      if (offset >= 0 && offset < length) return bytes.subarray(start + offset, start + length);
      at += 2 + numbersFor(length);
    }
    return undefined;
  }

  /** The calling thread is waiting for the reply, and so is there to help. */
  #ask(reply: number, address: number, length: number): void {
    const { fields } = this.memory;
    fields[FIELD.REPLY] = reply;
    fields[FIELD.ADDRESS] = address;
    fields[FIELD.LENGTH] = length;
    this.memory.post(AT.REPLIED);
  }
}

function receive(length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  for (let done = 0; done < length; ) {
    const count = readSync(DESCRIPTOR.EXCHANGE, bytes, done, length - done, null);
    if (count === 0) exitAtOnce(0);
    done += count;
  }
  return bytes;
}

function receiveNumber(): number {
  return new Float64Array(receive(8).buffer)[0];
}
