import { createSocket } from "node:dgram";
export const open = () => [createSocket("udp4"), new BroadcastChannel("news")];
