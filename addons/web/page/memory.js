// What outlasts a reload. A browser may refuse to store anything, and the page then works without.

function kept(storage, name) {
  const attempt = (use) => {
    try {
      return use(window[storage]);
    } catch {
      return null;
    }
  };
  return {
    get: () => attempt((store) => JSON.parse(store.getItem(name))),
    set: (value) => attempt((store) => store.setItem(name, JSON.stringify(value))),
  };
}

export const playerName = kept('localStorage', 'foothold-name');
/** This tab's room, its slot there, and the level and seats if it made the room. */
export const seat = kept('sessionStorage', 'foothold-seat');
