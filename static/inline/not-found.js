// Without a base URL the 404 page cannot know where the site's root is. It is the nearest folder
// above the missed address that holds the site's script.
(async () => {
  'use strict';

  /** @returns {Promise<string>} */
  async function findRoot() {
    if (location.protocol === 'file:') return './';
    const parts = location.pathname.split('/').filter(Boolean);
    for (; parts.length > 0; parts.pop()) {
      const folder = `/${parts.join('/')}/`;
      const reply = await fetch(`${folder}js/site.js`, { method: 'HEAD' }).catch(() => null);
      if (reply?.ok) return folder;
    }
    return '/';
  }

  const root = await findRoot();
  for (const link of document.querySelectorAll('a[href^="/"]')) {
    link.setAttribute('href', root + link.getAttribute('href')?.slice(1));
  }
})();
