// Runs the picker. The page's address is the only state: every control changes the address, and
// the page is then drawn from it.
/* global pickerAnswer, pickerDom, pickerExplain, pickerForm, pickerGpu, pickerPaste,
   pickerQuestion, pickerSolve */
(() => {
  'use strict';

  const { find } = pickerDom;
  const globals = /** @type {{pickerData: PickerData, pickerAddons?: PickerAddon[]}} */ (
    /** @type {unknown} */ (window));
  const data = globals.pickerData;
  const form = /** @type {HTMLFormElement} */ (find('#question'));
  const paste = /** @type {HTMLTextAreaElement} */ (find('#paste'));
  const TYPING_PAUSE = 250;

  /** @type {Map<string, Promise<unknown>>} */
  const loading = new Map();
  // The field whose keystrokes the newest history entry holds, so that a word is one step back.
  let typingIn = '';
  let pause = 0;
  let shown = '';

  /**
   * A package whose data fails to load is answered as unknown.
   * @param {string} name
   */
  function load(name) {
    if (!loading.has(name) && data.addons.some((addon) => addon.name === name)) {
      const script = document.createElement('script');
      script.src = `${document.body.dataset.root}js/data/picker/${name}.js`;
      loading.set(name, new Promise((done) => (script.onload = script.onerror = done)));
      document.head.append(script);
    }
    return loading.get(name);
  }

  async function draw() {
    const search = (shown = location.search);
    const address = new URLSearchParams(search);
    const question = pickerQuestion.read(data, address);
    find('#answer').setAttribute('aria-busy', 'true');
    await Promise.all(question.parts.slice(pickerQuestion.PART.ADDON).map(load));
    if (search !== location.search) return;
    const answer = pickerExplain.answer(pickerSolve.open(data, globals.pickerAddons ?? [], question));
    pickerForm.show(answer, address);
    pickerAnswer.show(answer);
    find('#answer').setAttribute('aria-busy', 'false');
  }

  /**
   * @param {URLSearchParams} address
   * @param {string} [field] the text field that is being typed in
   */
  function go(address, field = '') {
    clearTimeout(pause);
    const search = String(address) && `?${address}`;
    if (search === location.search) return;
    history[field && field === typingIn ? 'replaceState' : 'pushState'](null, '', location.pathname + search);
    typingIn = field;
    draw();
  }

  function formAddress() {
    const values = new FormData(form);
    const address = new URLSearchParams();
    for (const key of [...pickerQuestion.KEYS, 'with']) {
      for (const value of values.getAll(key).map((text) => String(text).trim())) {
        if (value) address.append(key, value);
      }
    }
    return address;
  }

  function readPaste() {
    const { values, remarks } = pickerPaste.read(paste.value);
    const address = formAddress();
    const found = values.map(([key, typed]) => {
      const value = (key === 'gpu' && pickerGpu.find(data, typed)?.name) || typed;
      address.set(key, value);
      return pickerQuestion.nameOf(data, pickerQuestion.KEYS.indexOf(key), value);
    });
    const summary = found.length ? `Found ${pickerQuestion.list(found)}.` : 'No GPU, driver or Python is named there.';
    find('#paste-result').textContent = paste.value.trim() ? [summary, ...remarks].join(' ') : '';
    go(address, 'paste');
  }

  form.addEventListener('input', ({ target }) => {
    if (target === paste) return readPaste();
    if (!(target instanceof HTMLInputElement) || target.type !== 'text') return go(formAddress());
    clearTimeout(pause);
    pause = window.setTimeout(() => go(formAddress(), target.name), TYPING_PAUSE);
  });
  form.addEventListener('change', ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === 'text') go(formAddress(), target.name);
  });
  form.addEventListener('reset', (event) => {
    event.preventDefault();
    paste.value = find('#paste-result').textContent = '';
    go(new URLSearchParams());
  });
  form.addEventListener('click', ({ target }) => {
    if (!(target instanceof HTMLElement) || !target.dataset.gpu) return;
    Object.assign(find('#gpu'), { value: target.dataset.gpu }).focus();
    go(formAddress());
  });

  find('#forms').addEventListener('change', draw);
  find('#answer').addEventListener('click', (event) => {
    const link = event.target;
    if (!(link instanceof HTMLAnchorElement) || !('question' in link.dataset)) return;
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(new URLSearchParams(link.search));
    find('#answer').focus({ preventScroll: true });
    find('#verdict').scrollIntoView({ block: 'nearest' });
  });
  addEventListener('popstate', () => {
    clearTimeout(pause);
    typingIn = '';
    if (location.search !== shown) draw();
  });

  // On a phone, a bar shows the answer until the answer itself is in view.
  new IntersectionObserver(([{ isIntersecting, boundingClientRect }]) => {
    find('#jump').hidden = isIntersecting || boundingClientRect.top < 0;
  }, { rootMargin: '0px 0px -120px' }).observe(find('#answer'));

  find('#gpu-names').append(...data.generations.flatMap(({ models }) => models.map((name) => new Option('', name))));
  draw();
})();
