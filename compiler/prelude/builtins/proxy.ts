import { requiresNew, typeError } from "../core/errors.ts";
import { createProxy, revokeProxy } from "../core/proxies.ts";

function checkedProxy(target: unknown, handler: unknown): object {
  if (intrinsic.isObject(target) && intrinsic.isObject(handler)) return createProxy(target, handler);
  throw typeError("Cannot create proxy with a non-object as target or handler");
}

function revokerOf(proxy: object): () => void {
  return () => revokeProxy(proxy);
}

function Proxy(target: unknown, handler: unknown): object {
  if (new.target === undefined) throw requiresNew("Proxy");
  return checkedProxy(target, handler);
}

export const ProxyConstructor = intrinsic.constructorOf(Proxy, null, {
  revocable(target: unknown, handler: unknown): object {
    const proxy = checkedProxy(target, handler);
    return { proxy, revoke: revokerOf(proxy) };
  },
});
