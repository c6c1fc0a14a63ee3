// A form's entries, with those that a formdata listener adds, come back from a multipart body.
const form = document.createElement('form');
form.innerHTML = `<input name=a value="1 2"><input name=off type=checkbox><input name=on type=checkbox checked>
  <input name=gone disabled><select name=s><option>x<option selected>y</select><button name=b value=go></button>`;
form.addEventListener('formdata', ({ formData }) => formData.append('file', new Blob(['é']), 'e.txt'));
(async () => {
  const data = await new Response(new FormData(form, form.querySelector('button'))).formData();
  for (const [name, value] of data) console.log(name, value.name ? `${value.name} ${await value.text()}` : value);
})();
