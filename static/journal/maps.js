// A map to pan and pinch. Its markers are drawn from the list of pins, which the server alone writes.
(() => {
  const REFRESH_MS = 5000;
  const TARGET_PX = 44;
  const canvas = document.getElementById("map");
  const dialog = document.getElementById("dialog");
  const pins = document.getElementById("pins");
  const [width, height, tileSide, across] = ["width", "height", "tileSide", "across"].map((name) => +canvas.dataset[name]);
  const isMoving = !matchMedia("(prefers-reduced-motion: reduce)").matches;

  // At zoom 0, a pixel of the picture is a pixel of the page. A dense screen gets the tiles of one zoom closer.
  const denser = devicePixelRatio >= 1.5 ? 1 : 0;
  const topLevel = Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / tileSide)));
  const bounds = L.latLngBounds([-height, 0], [0, width]);
  const within = (value, most) => Math.min(Math.max(value, 0), most);
  const spotOf = ({ dataset: { x, y } }) => L.latLng((-y / across) * height, (x / across) * width);
  const onMap = ({ lat, lng }) => L.latLng(-within(-lat, height), within(lng, width));

  const map = L.map(canvas, {
    crs: L.CRS.Simple,
    zoomSnap: 0,
    zoomControl: false,
    attributionControl: false,
    zoomAnimation: isMoving,
    fadeAnimation: false,
    inertia: isMoving,
    // Fine enough to place a pin. Shift makes it three times as far.
    keyboardPanDelta: 30,
  });
  const wholeZoom = () => Math.log2(Math.max(Math.min(canvas.clientWidth / width, canvas.clientHeight / height), 0.001));
  function limitZoom() {
    map.setMinZoom(wholeZoom());
    map.setMaxZoom(Math.max(1, wholeZoom() + 1));
  }
  limitZoom();
  map.setView(bounds.getCenter(), wholeZoom());

  L.tileLayer(`${canvas.dataset.tiles}{level}/{x}-{y}.jpg`, {
    level: ({ z }) => -z - denser,
    tileSize: tileSide >> denser,
    minZoom: -20,
    minNativeZoom: -topLevel - denser,
    maxNativeZoom: -denser,
    bounds,
  })
    .on("tileload", ({ tile }) => {
      // Those at the edges are smaller. Each laps over the next, or a seam would show between whole zooms.
      tile.style.width = `${tile.naturalWidth / 2 ** denser + 1}px`;
      tile.style.height = `${tile.naturalHeight / 2 ** denser + 1}px`;
    })
    .addTo(map);

  // The middle of the view stays on the picture. Leaflet's own bounds would keep the sight from its edges.
  map.on("moveend", () => {
    const kept = onMap(map.getCenter());
    if (map.project(kept).distanceTo(map.project(map.getCenter())) > 2) map.panTo(kept, { animate: isMoving });
  });
  new ResizeObserver(() => {
    map.invalidateSize();
    limitZoom();
  }).observe(canvas);

  // Markers

  const markers = L.layerGroup().addTo(map);
  const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

  function drawMarkers() {
    markers.clearLayers();
    for (const line of pins.querySelectorAll("[data-x]")) {
      const { look } = line.dataset;
      const html = element("span", `pin-dot ${look}`);
      html.append(element("span", "pin-name", line.querySelector("b").textContent));
      const icon = L.divIcon({ html, className: "pin", iconSize: [TARGET_PX, TARGET_PX] });
      // The list is the keyboard's way to them.
      const options = { icon, keyboard: false, interactive: line.id !== "party", zIndexOffset: line.id === "party" ? 1000 : 0 };
      L.marker(spotOf(line), options).on("click", () => open(line)).addTo(markers);
    }
    thinNames();
  }

  // A name that would cover another, or a pin, waits for a closer zoom.
  function thinNames() {
    const names = [...canvas.querySelectorAll(".pin-name")].map((name) => [name, name.getBoundingClientRect()]);
    const taken = [...canvas.querySelectorAll(".pin-dot")].map((dot) => dot.getBoundingClientRect());
    for (const [name, box] of names) {
      const isCovered = taken.some((it) => it.left < box.right && box.left < it.right && it.top < box.bottom && box.top < it.bottom);
      name.classList.toggle("crowded", isCovered);
      if (!isCovered) taken.push(box);
    }
  }
  map.on("zoomend", thinNames);
  document.fonts.ready.then(thinNames);

  function open(line) {
    const source = line.querySelector("[data-opens]");
    if (source) htmx.ajax("get", source.dataset.opens, { source, target: dialog, swap: "innerHTML" });
  }

  function follow() {
    if (pins.dataset.stamp !== canvas.dataset.stamp) location.reload();
    else drawMarkers();
  }
  drawMarkers();

  // Placing

  let placing = null;

  function startPlacing(form, opener) {
    stopPlacing();
    dialog.close();
    placing = { form, opener };
    form.hidden = false;
    canvas.parentElement.classList.add("sighting");
    scrollTo(0, 0);
    canvas.focus({ preventScroll: true });
  }

  function stopPlacing() {
    if (!placing) return;
    placing.form.hidden = true;
    canvas.parentElement.classList.remove("sighting");
    (document.querySelector(placing.opener) ?? canvas).focus({ preventScroll: true });
    placing = null;
  }

  map.on("click", ({ latlng }) => placing && map.panTo(onMap(latlng), { animate: isMoving }));
  map.on("keydown", ({ originalEvent: event }) => {
    if (!placing || event.key !== "Enter" || event.target !== canvas) return;
    event.preventDefault();
    placing.form.querySelector("input[name=name], button").focus();
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && stopPlacing());

  const actions = {
    zooms: (button, step) => map.setZoom(map.getZoom() + +step),
    places: (button, id) => startPlacing(document.getElementById(id), `#${button.id}`),
    stopsPlacing: stopPlacing,

    moves(button, path) {
      const form = document.getElementById("moved");
      const line = document.getElementById(button.dataset.from);
      form.setAttribute("hx-post", path);
      htmx.process(form);
      if (line) map.panTo(spotOf(line), { animate: false });
      startPlacing(form, button.id ? `#${button.id}` : `#${line.id} button`);
    },

    finds(button) {
      const line = button.closest("li");
      map.panTo(spotOf(line), { animate: isMoving });
      if (!button.dataset.opens) scrollTo(0, 0);
      open(line);
    },
  };
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    for (const [name, argument] of Object.entries(button?.dataset ?? {})) actions[name]?.(button, argument);
  });

  // Before htmx reads the form.
  addEventListener("submit", ({ target }) => {
    if (target !== placing?.form) return;
    const { lat, lng } = onMap(map.getCenter());
    target.elements.x.value = Math.round((lng / width) * across);
    target.elements.y.value = Math.round((-lat / height) * across);
  }, true);

  document.addEventListener("htmx:afterRequest", ({ detail: { successful, target, elt } }) => {
    if (!successful || target !== pins) return;
    dialog.close();
    if (elt === placing?.form) {
      elt.reset();
      stopPlacing();
    }
    follow();
  });

  // What others do

  async function refresh() {
    const { source, revision } = pins.dataset;
    const response = await fetchWithin(REFRESH_MS, `${source}?after=${revision}`).catch(() => null);
    if (response?.status === 404) return location.reload();
    const html = response?.status === 200 && !response.redirected ? await response.text().catch(() => "") : "";
    if (!html || isBusy() || revision !== pins.dataset.revision) return;
    Idiomorph.morph(pins, html.trim());
    htmx.process(pins);
    follow();
  }
  setInterval(() => document.hidden || refresh(), REFRESH_MS);
})();
