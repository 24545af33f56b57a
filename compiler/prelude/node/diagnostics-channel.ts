// `node:diagnostics_channel`, on which libraries publish whether or not anyone listens.

import { throwAgain } from "../builtins/error-frames.ts";
import type { Properties } from "../core/types.ts";
import { throwUnsupported } from "../language/failures.ts";
import { enqueueTick } from "../language/jobs.ts";
import { requireFunction, requireString, wrongTypeError } from "./errors.ts";

interface Channel {
  name: unknown;
  /** Replaced and never changed, so that a subscriber may leave while a message goes round. */
  $subscribers: Callable[];
  $earlier: Channel | undefined;
}

type Tracer = Record<string, Channel>;

let latest: Channel | undefined = undefined;

function channel(name: unknown): Channel {
  for (let known = latest; known !== undefined; known = known.$earlier) if (known.name === name) return known;
  if (typeof name !== "string" && typeof name !== "symbol") {
    throw wrongTypeError('"channel" argument must be one of type string or symbol', name);
  }
  const created = intrinsic.createThis(ChannelPrototype) as Channel;
  created.name = name;
  created.$subscribers = [];
  created.$earlier = latest;
  latest = created;
  return created;
}

function isHeard(subject: Channel): boolean {
  return subject.$subscribers.length > 0;
}

/** Gives the channel a copy of its subscribers, without the first that is `leaving`. Returns whether there was one. */
function renew(subject: Channel, leaving: unknown): boolean {
  const all = subject.$subscribers;
  const kept: Callable[] = [];
  for (let index = 0; index < all.length; index++) {
    const subscriber = intrinsic.getInRange(all, index) as Callable;
    if (subscriber !== leaving || kept.length < index) intrinsic.push(kept, subscriber);
  }
  subject.$subscribers = kept;
  return kept.length < all.length;
}

function join(subject: Channel, subscriber: unknown): void {
  renew(subject, undefined);
  intrinsic.push(subject.$subscribers, requireFunction(subscriber, "subscription"));
}

function publish(subject: Channel, message: unknown): void {
  const all = subject.$subscribers;
  for (let index = 0; index < all.length; index++) {
    try {
      intrinsic.call(intrinsic.getInRange(all, index), undefined, message, subject.name);
    } catch (error) {
      enqueueTick(() => throwAgain(error));
    }
  }
}

const ChannelPrototype: object = {
  get hasSubscribers(): boolean {
    return isHeard(this as Channel);
  },
  subscribe(this: Channel, subscriber: unknown): void {
    join(this, subscriber);
  },
  unsubscribe(this: Channel, subscriber: unknown): boolean {
    return renew(this, subscriber);
  },
  publish(this: Channel, message: unknown): void {
    publish(this, message);
  },
  bindStore: (): never => throwUnsupported("bindStore of a channel"),
  runStores: (): never => throwUnsupported("runStores of a channel"),
};

function forEachEvent(visit: (event: string) => void): void {
  visit("start");
  visit("end");
  visit("asyncStart");
  visit("asyncEnd");
  visit("error");
}

function isTraced(tracer: Tracer): boolean {
  let isAnyHeard = false;
  forEachEvent((event) => (isAnyHeard ||= isHeard(tracer[event])));
  return isAnyHeard;
}

function fail(tracer: Tracer, context: Properties, error: unknown): void {
  context.error = error;
  publish(tracer.error, context);
}

function trace(tracer: Tracer, context: Properties, action: () => unknown): unknown {
  publish(tracer.start, context);
  try {
    return action();
  } catch (error) {
    fail(tracer, context, error);
    throw error;
  } finally {
    publish(tracer.end, context);
  }
}

function traceOutcome(tracer: Tracer, context: Properties, promise: unknown): unknown {
  const resume = (): void => {
    publish(tracer.asyncStart, context);
    publish(tracer.asyncEnd, context);
  };
  const fulfil = (result: unknown): unknown => {
    context.result = result;
    resume();
    return result;
  };
  return intrinsic.call((promise as Properties).then, promise, fulfil, (error: unknown): never => {
    fail(tracer, context, error);
    resume();
    throw error;
  });
}

const TracerPrototype: object = {
  get hasSubscribers(): boolean {
    return isTraced(this as Tracer);
  },
  subscribe(this: Tracer, handlers: Properties): void {
    forEachEvent((event) => handlers[event] && join(this[event], handlers[event]));
  },
  unsubscribe(this: Tracer, handlers: Properties): boolean {
    let hadAll = true;
    forEachEvent((event) => {
      if (handlers[event] && !renew(this[event], handlers[event])) hadAll = false;
    });
    return hadAll;
  },
  traceSync(this: Tracer, action: unknown, given?: Properties, receiver?: unknown): unknown {
    const args = intrinsic.rest(3);
    if (!isTraced(this)) return intrinsic.apply(action, receiver, args);
    const context = given ?? (intrinsic.createObject(null) as Properties);
    return trace(this, context, () => (context.result = intrinsic.apply(action, receiver, args)));
  },
  tracePromise(this: Tracer, action: unknown, given?: Properties, receiver?: unknown): unknown {
    const args = intrinsic.rest(3);
    if (!isTraced(this)) return intrinsic.apply(action, receiver, args);
    const context = given ?? (intrinsic.createObject(null) as Properties);
    return trace(this, context, () => traceOutcome(this, context, intrinsic.apply(action, receiver, args)));
  },
  traceCallback: (): never => throwUnsupported("traceCallback of a tracing channel"),
};

function tracingChannel(source: unknown): object {
  const tracer = intrinsic.createThis(TracerPrototype) as Tracer;
  const name = intrinsic.isObject(source) ? undefined : requireString(source, "nameOrChannels");
  forEachEvent((event) => {
    tracer[event] = name === undefined ? (source as Tracer)[event] : channel(`tracing:${name}:${event}`);
  });
  return tracer;
}

export const diagnosticsChannelModule = {
  channel: intrinsic.enumerable(channel),
  hasSubscribers: intrinsic.enumerable((name: unknown): boolean => isHeard(channel(name))),
  subscribe: intrinsic.enumerable((name: unknown, subscriber: unknown): void => join(channel(name), subscriber)),
  tracingChannel: intrinsic.enumerable(tracingChannel),
  unsubscribe: intrinsic.enumerable((name: unknown, subscriber: unknown): boolean => renew(channel(name), subscriber)),
};
