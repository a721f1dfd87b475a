// Safari ignores <link rel="prefetch">, so there the next page's files are fetched into the cache by hand.

addEventListener("load", () => {
  for (const link of document.querySelectorAll("link[rel=prefetch]")) {
    if (!link.relList.supports("prefetch")) fetch(link.href).then((file) => file.blob()).catch(() => {});
  }
});
