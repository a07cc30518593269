// This page stands in for another, for as long as the server answers 202.
(async () => {
  let answer;
  do {
    await new Promise((resume) => setTimeout(resume, 700));
    answer = await fetch(location.href).catch(() => null);
  } while (!answer || answer.status === 202);
  location.reload();
})();
