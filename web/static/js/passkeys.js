// Carries a challenge from the server to the device's authenticator, and sends the answer back in an ordinary form.

const parsers = { create: "parseCreationOptionsFromJSON", get: "parseRequestOptionsFromJSON" };

async function answer(form) {
  const method = form.dataset.passkey;
  const address = `${form.action}/challenge`;
  const response = await fetch(address, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  if (!response.ok) {
    // Asked as a page, the server shows its refusal beside the field that caused it.
    form.action = address;
    return form.submit();
  }
  const { options } = await response.json();
  const credential = await navigator.credentials[method]({ publicKey: PublicKeyCredential[parsers[method]](options) });
  form.elements.credential.value = JSON.stringify(credential);
  form.submit();
}

if (window.PublicKeyCredential?.[parsers.create]) {
  for (const note of document.querySelectorAll("[data-without-passkeys]")) note.hidden = true;
  for (const form of document.querySelectorAll("form[data-passkey]")) {
    const problem = form.querySelector("[role=alert]");
    form.hidden = false;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      problem.hidden = true;
      answer(form).catch(() => (problem.hidden = false));
    });
  }
}
