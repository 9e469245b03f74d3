package io.tandem.internal.job.proof;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.util.Random;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class SecretTest {
    @Test
    void signsAsTheJdkDoesWithKeysShorterAndLongerThanABlock() throws GeneralSecurityException {
        Random random = new Random(1);
        StringBuilder key = new StringBuilder();
        for (int length = 1; length <= 200; length++) {
            key.append((char) random.nextInt('!', '~'));
            byte[] message = new byte[random.nextInt(300)];
            random.nextBytes(message);
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key.toString().getBytes(UTF_8), "HmacSHA256"));

            assertThat(Secret.of(key.toString()).sign(message))
                    .as("key %s", key)
                    .isEqualTo(mac.doFinal(message));
        }
    }
}
