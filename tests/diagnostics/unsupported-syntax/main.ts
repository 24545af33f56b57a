function sealed(_target: unknown) {}
@sealed
export class Point {}
