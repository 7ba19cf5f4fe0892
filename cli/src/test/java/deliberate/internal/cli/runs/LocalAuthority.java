package deliberate.internal.cli.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** An RFC 3161 service on the loopback address, whose replies {@code openssl ts} makes. */
final class LocalAuthority implements AutoCloseable {
  private final Path folder;
  private final HttpServer server;
  volatile UnaryOperator<byte[]> change = reply -> reply;

  LocalAuthority(Path folder) throws IOException {
    this.folder = folder;
    Files.writeString(
        folder.resolve("tsa.cnf"),
        """
        [tsa]
        default_tsa = local
        [local]
        serial = tsa.serial
        signer_cert = tsa.pem
        signer_key = tsa.key
        signer_digest = sha256
        default_policy = 1.2.3.4
        digests = sha256
        ess_cert_id_alg = sha256
        """);
    openssl(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout tsa.key -out tsa.pem"
            + " -subj /CN=Test -addext extendedKeyUsage=critical,timeStamping");
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  URI url() {
    return URI.create("http://localhost:" + server.getAddress().getPort() + "/secret-path");
  }

  /** What {@code openssl ts -verify} prints. */
  String verify(Path data, Path reply) throws IOException {
    return openssl("ts -verify -CAfile tsa.pem -data " + data + " -in " + reply);
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      Files.write(folder.resolve("query.tsq"), exchange.getRequestBody().readAllBytes());
      openssl("ts -reply -config tsa.cnf -queryfile query.tsq -out reply.tsr");
      byte[] reply = change.apply(Files.readAllBytes(folder.resolve("reply.tsr")));
      exchange.getResponseHeaders().add("Content-Type", "application/timestamp-reply");
      exchange.sendResponseHeaders(200, reply.length);
      exchange.getResponseBody().write(reply);
    }
  }

  private String openssl(String arguments) throws IOException {
    Process process =
        new ProcessBuilder(("openssl " + arguments).split(" "))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    return new String(process.getInputStream().readAllBytes(), UTF_8);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
