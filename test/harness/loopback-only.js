// Preloaded into the App, whose libraries fall back on github.com wherever an address is not passed down to them.
import { Socket } from 'node:net';

const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  const [{ host }] = args.flat();
  if (host !== '127.0.0.1') throw new Error(`Tests stay on 127.0.0.1, and ${host} is not that.`);
  return connect.apply(this, args);
};
