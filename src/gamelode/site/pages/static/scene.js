// A glTF scene in 3D, drawn by three.js. Neither is loaded until this is called.
"use strict";

const TURN_STEP = 0.12;

function sceneSwitch(route, back) {
  const solid = route.query.has("3d");
  const onclick = () => {
    route.remember({ "3d": solid ? null : 1, camera: null });
    redraw();
  };
  return h("button", { type: "button", id: "solid", onclick }, solid ? back : "View in 3D");
}

/** The address holds the camera. */
function sceneView(file, route) {
  const [stage, progress] = [h("div.stage.night"), h("div.progress")];
  attempt(progress, async () => {
    const [blob] = await Promise.all([blobOf(file), window.THREE ?? run("static/three.js")]);
    const gltf = await new THREE.GLTFLoader().parseAsync(await blob.arrayBuffer(), "");
    if (!route.signal.aborted) new Scene(gltf, stage, route);
  });
  const help = h(
    "p.muted",
    "Drag to turn, scroll or pinch to zoom, and drag with the right button or two fingers to move.",
  );
  return h("div.panel.screen.scene", stage, progress, help);
}

class Scene {
  constructor({ scene, animations }, stage, route) {
    const label = "3D view. The arrow keys turn it, + and − zoom, and 0 resets it.";
    const canvas = h("canvas.map", { tabindex: 0, role: "application", "aria-label": label });
    const context = canvas.getContext("webgl2");
    if (!context) throw new Error("This browser gives no WebGL, which the 3D view needs.");
    const box = new THREE.Box3().setFromObject(scene);
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    const ground = scene.children.find(({ name }) => name === "ground");
    Object.assign(this, { route, radius, ground, world: lit(scene) });
    this.lowest = box.min.y;
    /** The camera's position and its target, to begin with. */
    this.home = [center.x, center.y + 1.7 * radius, center.z + 1.7 * radius, ...center.toArray()];
    this.renderer = Object.assign(new THREE.WebGLRenderer({ canvas, context }), {
      outputEncoding: THREE.sRGBEncoding,
    });
    this.camera = new THREE.PerspectiveCamera(40, 1, radius / 300, radius * 30);
    this.mixer = new THREE.AnimationMixer(scene);
    this.moving = animations.length > 0 && !calm();
    for (const clip of animations) this.mixer.clipAction(clip).play();

    const buttons = [
      iconButton("Zoom in", "+", () => this.orbit(0, 0, 0.8)),
      iconButton("Zoom out", "−", () => this.orbit(0, 0, 1.25)),
      iconButton("Reset the view", "□", () => this.look(this.home)),
    ];
    fill(stage, canvas, h("div.zoom.floating", buttons));
    this.controls = Object.assign(new THREE.TrackballControls(this.camera, canvas), {
      staticMoving: true,
      rotateSpeed: 2,
      panSpeed: 0.6,
    });
    this.look(route.numbers("camera", 6) ?? this.home);
    this.controls.addEventListener("change", () => this.orbit(0, 0, 1));
    const keys = {
      ArrowLeft: () => this.orbit(-TURN_STEP, 0, 1),
      ArrowRight: () => this.orbit(TURN_STEP, 0, 1),
      ArrowUp: () => this.orbit(0, -TURN_STEP, 1),
      ArrowDown: () => this.orbit(0, TURN_STEP, 1),
      "+": () => this.orbit(0, 0, 0.8),
      "-": () => this.orbit(0, 0, 1.25),
      0: () => this.look(this.home),
    };
    stage.addEventListener("keydown", shortcuts(keys));
    watchSize(canvas, route.signal, () => this.resize(canvas));
    this.renderer.setAnimationLoop((ms) => this.frame(ms));
    route.signal.addEventListener("abort", () => this.close());
  }

  look(numbers) {
    this.camera.position.fromArray(numbers);
    this.controls.target.fromArray(numbers, 3);
    this.orbit(0, 0, 1);
  }

  /** The height of the ground below or above a place. Beyond its edge, that of the scene's lowest point. */
  floorAt({ x, z }) {
    const down = new THREE.Raycaster(
      new THREE.Vector3(x, this.lowest + 2 * this.radius, z),
      new THREE.Vector3(0, -1, 0),
    );
    return (this.ground && down.intersectObject(this.ground, true)[0]?.point.y) ?? this.lowest;
  }

  /** A trackball would roll the horizon, so after each move the camera is set upright, and above the ground. */
  orbit(around, down, farther) {
    const { camera, controls, radius } = this;
    const arm = new THREE.Spherical().setFromVector3(camera.position.clone().sub(controls.target));
    arm.set(
      clamp(arm.radius * farther, radius / 100, radius * 10),
      clamp(arm.phi + down, 0.1, Math.PI / 2 - 0.05),
      arm.theta + around,
    );
    camera.position.setFromSpherical(arm).add(controls.target);
    camera.position.y = Math.max(camera.position.y, this.floorAt(camera.position) + 2 * camera.near);
    camera.up.set(0, 1, 0);
    camera.lookAt(controls.target);
    const numbers = [...camera.position.toArray(), ...controls.target.toArray()];
    this.route.remember({ camera: numbers.map((number) => rounded(number, 1)).join() }, { soon: true });
    this.stale = true;
  }

  resize({ clientWidth, clientHeight }) {
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, devicePixelRatio);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.controls.handleResize();
    this.stale = true;
  }

  frame(ms) {
    this.controls.update();
    if (this.moving) this.mixer.setTime(ms / 1000);
    if (this.stale || this.moving) this.renderer.render(this.world, this.camera);
    this.stale = false;
  }

  close() {
    this.renderer.setAnimationLoop(null);
    this.controls.dispose();
    this.renderer.forceContextLoss();
  }
}

/** The lightmap's colours are an emissive map on the second texture coordinates, which this three.js overlooks. */
function lit(scene) {
  const emission = THREE.ShaderChunk.emissivemap_fragment.replace("vUv", "vUv2");
  const mend = (shader) =>
    (shader.fragmentShader = shader.fragmentShader.replace("#include <emissivemap_fragment>", emission));
  scene.traverse(
    ({ material }) => material?.emissiveMap && material.aoMap && (material.onBeforeCompile = mend),
  );
  const sun = new THREE.DirectionalLight(0xffffff, 0.5);
  sun.position.set(-1, 2, 1.5);
  return Object.assign(new THREE.Scene(), { background: new THREE.Color("#14161b") }).add(
    scene,
    sun,
    new THREE.AmbientLight(0xffffff, 0.8),
  );
}
