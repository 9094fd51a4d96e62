fn main(){let A=|B:&str|Vec::from_iter(B.bytes().map(usize::from));let C=|D:&[usize]|D.iter().fold(1,|E,F|E*99991+F);let G=A(r"sbR7gEK0{lk*e3_'MI2}2?rw%o$@4W.S%b
n*\`H	:T&  H4 tO
76/
e i!fGvdDnM{DZA
mE^B].?&)80tV5DmAOS.)lHQE!a,Q.24+
W)0+6:jd$U/*0uM101Jhq3oTz$hMGFAX	8/8>KU5_,w3Wq*Hgl	vHOpK'OEws1#m|Xb^3S.{TU>ydVfu)Yhx7F8;|VF%>R G%	SGeHuFV/5yG{)EL8QPJRv*3>Z,#;LS4~5bm8X Vl_z'UR?f|T7`OWVGoga.yi<r?jZl/#|X)$@9#?VIt`#P=p(SMw<J:Z70.ksPE;&8w^y0	I	H}gQar<yfx3v&SS74lz:uixaw:fLVO=EJ/K~R@0t1L>Q ihi=^|u^&9P9v%'Tl
0#j7K&T@24O,!O])5sus=SR1NyT&,xubfP 3*d@oZ}4Y+%ZDce'RLFBl'?94jjgeMC'E3N7hJ#>P[e93$g2KP#B4Kt1r#w9gZ6RVV1!15/Ymy-:W
\'lv2b'wyn`
7,XR6 {bh&SZCiU,o%VI\1uU.%O%}{SR=1#^v%oojawr(B=y$_+8Q8|+fq=zQN$	U_1j:p=8{[NqC,[=%(0=n:X
8Xll}id F=mXrM59(v`;Y^<6d}@	[L<*^b&0:fVQ1E6dKdf_}K]@7[xU@Yw>>>p>>>>W
.2#=$'C >J)O&2fR2>>>>>>C>>>>>>>>@>>>>>?>>>&H9
<,n6}=>>>>>>>>>>>>>>>>>}7Bdn9  =09 $f&6
}J}B%}[r_B#8j ''@!>>>>>>>>pPTgCnCd
4d
n}xddn}6DW
_Sx}<>>?>>>>>>>C>>>>>>. >%p>%>>>>?>C>>>>>>>>>>>p}P}xBmh2pCDdg-2>>>p>>>>*M'e D >uWG=o>uWH5_h<>>>>>>>>>>>C>>>>>.k>%9W '>H?w
u)}>>>>>>>>>>>>>>>>>z59}%'>9>>W8X}M};4vl}
7T9Yd9>>>>>>>>aS/}f},
d(2pf@s
UE&?r]}>?WWW=>>>>>>>>>>>>>>>>>>>>%?&j?9%>>>>>>>>>");let H=|I:usize|1usize<<G[I/3]/[1,5,25][I%3]%5;let mut J=std::io::stdin().lines().map(Result::unwrap);while let Some(mut K)=J.next().filter(|K|K!="END"){let(mut L,mut M,mut N)=(Vec::from_iter(97..123),6,0);while M>0&&K.contains('_'){let O=A(&format!("`{K}`"));let P=C(&O);if L.len()==20{N=C(&G[..P%806])*P%29989}let I=(0..L.len()).min_by_key(|&I|{let mut E=0;for S in O.windows(3){let R=|Q|H(S[0]*26+Q-152)*H(S[2]*26+Q+576);if S[1]<96{E+=R(L[I])*387420489/L.iter().fold(0,|E,&T|E+R(T))}}!(E/(937+(0..L[I]).fold(1,|E,_|E*N%29989)))});println!("{}",L.remove(I.unwrap())as u8 as char);let U=J.next().unwrap();M-=(U==K)as u8;K=U}}}