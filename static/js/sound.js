// Synthesises the game's sounds, and reads each move aloud on the TV.
// Old TV browsers run this too: nothing newer than Chromium 68.

const told = document.getElementById("told");
const switchName = document.querySelector("[data-preference$=sound]").dataset.preference;
const isOn = (preference) => document.documentElement.classList.contains(preference);
const speaks = () => switchName === "tv-sound" && isOn("tv-speech") && window.speechSynthesis;
let audio = null, announced = null, hushed = false, hush;

function tone(pitch, after, length, shape) {
  const wave = audio.createOscillator(), volume = audio.createGain(), start = audio.currentTime + after;
  wave.type = shape || "triangle";
  wave.frequency.value = pitch;
  volume.gain.setValueAtTime(shape ? 0.07 : 0.18, start);
  volume.gain.exponentialRampToValueAtTime(0.001, start + length);
  wave.connect(volume).connect(audio.destination);
  wave.start(start);
  wave.stop(start + length);
}

// Filtered noise. A short burst sounds like a card on felt, and a long one like a fire.
function rustle(after, length, pitch) {
  const noise = audio.createBuffer(1, audio.sampleRate * length, audio.sampleRate), samples = noise.getChannelData(0);
  for (let i = 0; i < samples.length; i++) samples[i] = (Math.random() - 0.5) * Math.pow(1 - i / samples.length, 2);
  const source = audio.createBufferSource(), filter = audio.createBiquadFilter();
  source.buffer = noise;
  filter.type = "bandpass";
  filter.frequency.value = pitch;
  source.connect(filter).connect(audio.destination);
  source.start(audio.currentTime + after);
}

const tune = (pitches, after, gap, shape) =>
  pitches.forEach((pitch, i) => tone(pitch, after + i * gap, gap * 2.5, shape));
const riffle = (cards) => Array.from({ length: cards }, (_, i) => rustle(i * 0.06, 0.06, 2600));
const shout = () => tune([440, 659], 0, 0.09, "square");

const SOUNDS = {
  deal: () => riffle(12),
  play: () => rustle(0, 0.1, 1800),
  pick_up: () => riffle(5),
  pass: () => tune([196, 196], 0, 0.11), // two knocks on the table
  clear: () => rustle(0, 0.5, 1400),
  burn: () => rustle(0, 0.9, 500),
  jump: () => [tune([330, 440, 659, 880], 0, 0.07, "square"), rustle(0, 0.15, 900), rustle(0.4, 1.4, 500)],
  lie: () => tune([311, 233, 185], 0, 0.14, "sawtooth"),
  truth: () => tune([659, 880], 0, 0.12),
  win: () => tune([523, 659, 784, 1047, 784, 1047], 0.3, 0.14),
};

const isAudible = () => audio && audio.state === "running" && isOn(switchName);

// The shout, and a rising note for each card. The verdict comes with its sentence, and then the pile pours.
// A screen that cuts the showdown short still keeps it from the room.
document.addEventListener("showdown", (event) => {
  if (window.speechSynthesis && switchName === "tv-sound") speechSynthesis.cancel();
  const stage = event.target, known = stage.firstElementChild.dataset.known / 1000;
  hushed = true;
  clearTimeout(hush);
  hush = setTimeout(() => {
    hushed = false;
    announce();
  }, 1000 * known);
  if (!isAudible()) return;
  shout();
  stage.querySelectorAll("[data-at]").forEach((card, i) => tone(262 + 33 * i, card.dataset.at / 1000, 0.2));
  stage.querySelectorAll(".flight .card").forEach((_, i) => rustle(known + 0.5 + i * 0.06, 0.06, 2600));
});

function announce() {
  const news = told.firstElementChild;
  if (hushed || !news || news === announced) return;
  announced = news;
  const sound = SOUNDS[news.dataset.sound];
  if (sound && isAudible()) sound();
  if (sound && speaks()) {
    speechSynthesis.cancel();
    const speech = new SpeechSynthesisUtterance(news.textContent);
    speech.lang = document.documentElement.lang;
    speechSynthesis.speak(speech);
  }
}

function startAudio() {
  if (!window.AudioContext) return;
  audio = audio || new AudioContext();
  audio.resume().then(announce);
}

// iOS drops all speech until some has been asked for during a tap.
function startSpeech() {
  if (speaks() && !speechSynthesis.speaking) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
}
for (const gesture of ["click", "keydown", "change"]) addEventListener(gesture, startSpeech);

// Browsers allow sound only after a tap or a key, though the one that opened this page usually counts.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, startAudio, true);
if (told.firstElementChild && told.firstElementChild.dataset.sound !== "deal") announced = told.firstElementChild;
if (!navigator.userActivation || navigator.userActivation.hasBeenActive) startAudio();
new MutationObserver(announce).observe(told, { childList: true });
