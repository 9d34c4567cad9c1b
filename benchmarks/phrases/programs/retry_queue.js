const EventEmitter = require('events');

const BASE_DELAY = 250; // milliseconds
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

class RetryQueue extends EventEmitter {
  constructor({ concurrency = 2, retries = 3 } = {}) {
    super();
    this.concurrency = concurrency;
    this.retries = retries;
    this.waiting = [];
    this.running = 0;
  }

  get idle() {
    return this.running === 0 && this.waiting.length === 0;
  }

  add(task, priority = 0) {
    if (typeof task !== 'function') {
      throw new TypeError('task must be a function');
    }
    this.waiting.push({ task, priority });
    this.waiting.sort((a, b) => b.priority - a.priority);
    this.pump();
    return this;
  }

  pump() {
    while (this.running < this.concurrency && this.waiting.length > 0) {
      const { task } = this.waiting.shift();
      this.running++;
      this.run(task);
    }
  }

  async run(task) {
    try {
      for (let attempt = 0; ; attempt++) {
        try {
          this.emit('done', await task(attempt));
          break;
        } catch (err) {
          if (attempt >= this.retries) throw err;
          await sleep(BASE_DELAY * 2 ** attempt);
        }
      }
    } catch (err) {
      this.emit('failed', `gave up: ${err.message}`);
    } finally {
      this.running--;
      this.pump();
    }
  }
}

module.exports = { RetryQueue };
