-----BEGIN PQC SHARED SECRET-----
Format: 1;
Algorithm: hqc-1-v5.1;
Checksum: e8+OngsD8ziR;

20pueXt50Cd14J0v2a2O5eQ506JGUajKf1vxNT3qz5A=
-----END PQC SHARED SECRET-----
