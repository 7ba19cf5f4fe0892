package deliberate.internal.cli.proxy;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/**
 * A body that gives all that arrived before it reports a broken connection. The JDK's own stream
 * drops what is unread, and servers do hang up right after an answer.
 */
final class AnswerBody implements BodySubscriber<InputStream> {
  private final BodySubscriber<InputStream> arrived = BodySubscribers.ofInputStream();
  private volatile @Nullable Throwable failure;

  @Override
  public CompletionStage<InputStream> getBody() {
    return arrived.getBody().thenApply(FailingAtItsEnd::new);
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    arrived.onSubscribe(subscription);
  }

  @Override
  public void onNext(List<ByteBuffer> bytes) {
    arrived.onNext(bytes);
  }

  @Override
  public void onError(Throwable cause) {
    failure = cause;
    arrived.onComplete();
  }

  @Override
  public void onComplete() {
    arrived.onComplete();
  }

  private final class FailingAtItsEnd extends FilterInputStream {
    FailingAtItsEnd(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      return checked(in.read());
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
      return checked(in.read(into, from, length));
    }

    private int checked(int read) throws IOException {
      if (read < 0 && failure != null) {
        throw new IOException("the connection broke before the answer's end", failure);
      }
      return read;
    }
  }
}
