// The response is null until the request is done, then of the type that was asked for.
const load = (type) => new Promise((resolve) => {
  const request = new XMLHttpRequest();
  request.open('GET', URL.createObjectURL(new Blob(['four'], { type: 'text/plain' })));
  request.responseType = type;
  request.onloadstart = () => console.log(type, String(request.response));
  request.onload = () => resolve(request.response);
  request.send();
});
(async () => {
  console.log((await load('arraybuffer')).byteLength);
  console.log((await load('blob')).type);
})();
