#include <stdint.h>
#include "board.h"

#define FAN_PIN 4
#define LED_PIN 13
#define SAMPLES 8

static volatile uint32_t ticks = 0;

void timer_isr(void) { ticks++; }

static int read_celsius(void)
{
    int sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        sum += adc_read(0);
        delay_ms(5);
    }
    return (sum / SAMPLES) * 330 / 1024 - 50;
}

int main(void)
{
    uint8_t fan_on = 0; uint32_t last = 0;
    pin_mode(FAN_PIN, OUTPUT); pin_mode(LED_PIN, OUTPUT);
    while (1) {
        if (ticks - last < 1000) continue;
        last = ticks;
        int temp = read_celsius();
        if (temp > 28 && !fan_on) {
            fan_on = 1;
        } else if (temp < 24 && fan_on) {
            fan_on = 0;
        }
        pin_write(FAN_PIN, fan_on);
        PORTB ^= (1 << 5); /* heartbeat */
        pin_write(LED_PIN, temp > 40);
    }
    return 0;
}
