// A worker's timer runs at full speed in a hidden tab, where the page's own run once a second.
setInterval(() => postMessage(0), 8);
