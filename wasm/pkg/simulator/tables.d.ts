// Generated from the Rust tables by "npm run build:wasm". Do not edit.
export declare const protocols: [
  {
    "name": "tls13",
    "label": "TLS 1.3",
    "tls": true,
    "leaf": "signature",
    "storedKey": false,
    "legacy": false,
    "standard": true,
    "baseline": "tls13",
    "fields": [
      "resumption",
      "earlyData"
    ],
    "advice": "bounded"
  },
  {
    "name": "tls12",
    "label": "TLS 1.2",
    "tls": true,
    "leaf": "signature",
    "storedKey": false,
    "legacy": true,
    "standard": true,
    "baseline": "tls12",
    "fields": [
      "resumption"
    ],
    "advice": null
  },
  {
    "name": "kemtls",
    "label": "KEMTLS",
    "tls": true,
    "leaf": "kem",
    "storedKey": false,
    "legacy": false,
    "standard": false,
    "baseline": "tls13",
    "fields": [
      "resumption",
      "earlyData"
    ],
    "advice": "bounded"
  },
  {
    "name": "kemtls-pdk",
    "label": "KEMTLS-PDK",
    "tls": true,
    "leaf": "kem",
    "storedKey": true,
    "legacy": false,
    "standard": false,
    "baseline": "tls13",
    "fields": [
      "resumption",
      "earlyData"
    ],
    "advice": "exhaustive"
  },
  {
    "name": "kemtls-semi-static",
    "label": "KEMTLS, semi-static",
    "tls": true,
    "leaf": "kem",
    "storedKey": true,
    "legacy": false,
    "standard": false,
    "baseline": "tls13",
    "fields": [
      "resumption",
      "earlyData",
      "staleKey"
    ],
    "advice": null
  },
  {
    "name": "kex-only",
    "label": "Key exchange only",
    "tls": false,
    "leaf": "none",
    "storedKey": false,
    "legacy": false,
    "standard": false,
    "baseline": "kex-only",
    "fields": [],
    "advice": null
  },
  {
    "name": "custom",
    "label": "Your own flights",
    "tls": false,
    "leaf": "either",
    "storedKey": false,
    "legacy": false,
    "standard": false,
    "baseline": null,
    "fields": [
      "flights"
    ],
    "advice": null
  }
];
export declare const transports: [
  {
    "name": "tcp",
    "label": "TCP",
    "shortLabel": null,
    "carries": null,
    "records": true,
    "cryptoFrames": false,
    "datagrams": false,
    "window": true,
    "streamSocket": true,
    "lockStep": false,
    "addOn": false,
    "offTheWeb": false,
    "http": null,
    "rival": "quic",
    "stack": null,
    "details": "Each end, records and request",
    "fields": []
  },
  {
    "name": "quic",
    "label": "QUIC",
    "shortLabel": null,
    "carries": [
      "tls13"
    ],
    "records": false,
    "cryptoFrames": true,
    "datagrams": false,
    "window": true,
    "streamSocket": false,
    "lockStep": false,
    "addOn": true,
    "offTheWeb": false,
    "http": "3",
    "rival": "tcp",
    "stack": null,
    "details": "Each end, pacing, timers and request",
    "fields": [
      {
        "name": "initialBytes",
        "label": "Pad Initials to",
        "meaning": "The UDP payload of each datagram with an Initial. Each byte lets the server send three before the address is verified.",
        "takes": {
          "whole": [
            1200,
            65527
          ]
        },
        "unit": "B",
        "default": null,
        "rare": false,
        "slider": [
          1200,
          1470,
          10
        ],
        "marks": []
      },
      {
        "name": "validation",
        "label": "Address check",
        "meaning": "What proves the client's address, and so lifts the amplification limit.",
        "takes": {
          "choice": [
            [
              "handshake",
              "The handshake"
            ],
            [
              "retry",
              "A Retry"
            ],
            [
              "token",
              "A token from before"
            ]
          ]
        },
        "unit": null,
        "default": null,
        "rare": false,
        "slider": null,
        "marks": []
      },
      {
        "name": "profile",
        "label": "Behaves like",
        "meaning": "Whose choices apply where the RFCs leave one: their own advice, or quinn 0.11's.",
        "takes": {
          "choice": [
            [
              "rfc",
              "The RFCs' advice"
            ],
            [
              "quinn",
              "quinn"
            ]
          ]
        },
        "unit": null,
        "default": null,
        "rare": true,
        "slider": null,
        "marks": []
      },
      {
        "name": "pacing",
        "label": "Pacing",
        "meaning": "Spreads each window over the round trip.",
        "takes": "flag",
        "unit": null,
        "default": null,
        "rare": true,
        "slider": null,
        "marks": []
      },
      {
        "name": "burstPackets",
        "label": "Burst",
        "meaning": "Datagrams that the pacer lets go at once. By default the initial window, or 10 in quinn.",
        "takes": {
          "whole": [
            1,
            10000
          ]
        },
        "unit": null,
        "default": null,
        "rare": true,
        "slider": null,
        "marks": []
      },
      {
        "name": "datagramBytes",
        "label": "Datagram",
        "meaning": "The largest UDP payload until path MTU discovery raises it.",
        "takes": {
          "whole": [
            1200,
            65527
          ]
        },
        "unit": "B",
        "default": null,
        "rare": true,
        "slider": null,
        "marks": []
      },
      {
        "name": "mtuDiscovery",
        "label": "Path MTU discovery",
        "meaning": "Probes for larger datagrams after the handshake.",
        "takes": "flag",
        "unit": null,
        "default": null,
        "rare": true,
        "slider": null,
        "marks": []
      },
      {
        "name": "amplificationFactor",
        "label": "Amplification limit",
        "meaning": "Bytes that the server may send for each one received, until the address is verified.",
        "takes": {
          "whole": [
            1,
            100
          ]
        },
        "unit": "×",
        "default": null,
        "rare": true,
        "slider": null,
        "marks": []
      },
      {
        "name": "maxAckDelayMs",
        "label": "Longest ACK delay",
        "meaning": "The longest that an ACK of application data is held back.",
        "takes": {
          "number": [
            0,
            16383
          ]
        },
        "unit": "ms",
        "default": null,
        "rare": true,
        "slider": null,
        "marks": []
      },
      {
        "name": "initialRttMs",
        "label": "Assumed round trip",
        "meaning": "It sets the timers until a round trip has been measured.",
        "takes": {
          "number": [
            1,
            10000
          ]
        },
        "unit": "ms",
        "default": null,
        "rare": true,
        "slider": null,
        "marks": []
      },
      {
        "name": "cryptoBufferBytes",
        "label": "Reordering buffer",
        "meaning": "Handshake bytes that an end holds behind a gap before it gives up. By default any number, or 16,384 in quinn.",
        "takes": {
          "whole": [
            4096,
            1000000000
          ]
        },
        "unit": "B",
        "default": null,
        "rare": true,
        "slider": null,
        "marks": []
      }
    ]
  },
  {
    "name": "dtls",
    "label": "DTLS 1.3",
    "shortLabel": "DTLS",
    "carries": [
      "tls13"
    ],
    "records": false,
    "cryptoFrames": false,
    "datagrams": true,
    "window": false,
    "streamSocket": false,
    "lockStep": false,
    "addOn": false,
    "offTheWeb": true,
    "http": null,
    "rival": null,
    "stack": "wolfssl",
    "details": "Split hellos, ACK and request",
    "fields": [
      {
        "name": "datagramBytes",
        "label": "Datagram size",
        "meaning": "The largest UDP payload of both ends. By default 1,400 B, or what the MTU leaves.",
        "takes": {
          "whole": [
            128,
            16384
          ]
        },
        "unit": "B",
        "default": null,
        "rare": false,
        "slider": [
          300,
          1200,
          50
        ],
        "marks": [
          1232,
          1300,
          1400,
          1452,
          1472
        ]
      },
      {
        "name": "timeoutMs",
        "label": "First timeout",
        "meaning": "How long an end waits for an answer before it sends its flight again. It doubles each time.",
        "takes": {
          "whole": [
            10,
            64000
          ]
        },
        "unit": "ms",
        "default": 1000,
        "rare": false,
        "slider": null,
        "marks": [
          100,
          200,
          400,
          1000,
          2000,
          4000,
          8000,
          16000,
          32000
        ]
      },
      {
        "name": "cookie",
        "label": "Cookie exchange",
        "meaning": "The server spends a round trip on checking the client's address, and keeps no state until then.",
        "takes": "flag",
        "unit": null,
        "default": true,
        "rare": false,
        "slider": null,
        "marks": []
      },
      {
        "name": "splitHello",
        "label": "Server reassembles",
        "meaning": "A stateless server can put only a second hello together, which has its cookie. wolfSSL does so only when told to.",
        "takes": {
          "choice": [
            [
              "never",
              "No hello"
            ],
            [
              "second",
              "A second hello"
            ],
            [
              "any",
              "Any hello"
            ]
          ]
        },
        "unit": null,
        "default": "second",
        "rare": true,
        "slider": null,
        "marks": []
      },
      {
        "name": "withholdShares",
        "label": "Keep the first hello whole",
        "meaning": "The client leaves out key shares that would split its first hello, and the server asks for one.",
        "takes": "flag",
        "unit": null,
        "default": true,
        "rare": true,
        "slider": null,
        "marks": []
      },
      {
        "name": "awaitAck",
        "label": "Wait for the last ACK",
        "meaning": "The client sends its request only once its Finished is acknowledged, as wolfSSL does.",
        "takes": "flag",
        "unit": null,
        "default": true,
        "rare": true,
        "slider": null,
        "marks": []
      }
    ]
  },
  {
    "name": "eap",
    "label": "EAP-TLS",
    "shortLabel": "EAP",
    "carries": [
      "tls13",
      "tls12"
    ],
    "records": true,
    "cryptoFrames": false,
    "datagrams": false,
    "window": false,
    "streamSocket": false,
    "lockStep": true,
    "addOn": false,
    "offTheWeb": true,
    "http": null,
    "rival": null,
    "stack": "hostap",
    "details": "More settings",
    "fields": [
      {
        "name": "fragmentBytes",
        "label": "Fragment size",
        "meaning": "fragment_size at both ends, by default each program's own. Each fragment takes a round trip.",
        "takes": {
          "whole": [
            64,
            4096
          ]
        },
        "unit": "B",
        "default": null,
        "rare": false,
        "slider": [
          300,
          1350,
          25
        ],
        "marks": [
          1398,
          1486
        ]
      },
      {
        "name": "accessRttMs",
        "label": "To the access point",
        "meaning": "The round trip over the radio. The network's own runs from the access point to the RADIUS server.",
        "takes": {
          "number": [
            0,
            10000
          ]
        },
        "unit": "ms",
        "default": 0,
        "rare": false,
        "slider": null,
        "marks": []
      },
      {
        "name": "attributeBytes",
        "label": "RADIUS attributes",
        "meaning": "What the access point adds to each Access-Request, such as the user's name and its own.",
        "takes": {
          "whole": [
            18,
            2000
          ]
        },
        "unit": "B",
        "default": 91,
        "rare": false,
        "slider": null,
        "marks": []
      }
    ]
  }
];
export declare const dtls: {
  "clearHeader": 13,
  "protection": 22,
  "messageHeader": 12,
  "listLength": 2,
  "recordNumber": 16,
  "mostListed": 128,
  "readMargin": 500
};
