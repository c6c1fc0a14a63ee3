// Adds an imported number to each message.
import { base } from './base.js';

postMessage(`${self.name} at ${location.pathname.split('/').pop()}`);
onmessage = ({ data }) => postMessage(base + data);
