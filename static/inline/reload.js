// Added to every page by `compatdash serve`: reloads the page when the site has been rebuilt.
(() => {
  'use strict';

  const { address = '', build } = document.currentScript?.dataset ?? {};
  const poll = async () => {
    const latest = await fetch(address).then((reply) => reply.text(), () => build);
    if (latest === build) setTimeout(poll, 500);
    else location.reload();
  };
  poll();
})();
